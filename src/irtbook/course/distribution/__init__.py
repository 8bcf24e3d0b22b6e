"""Makes what is used elsewhere: irtbook's wheel, a download's set-up cell, and a new course."""
