"""What leaves a course: irtbook's wheel, a downloaded notebook's set-up, and a new course."""
