"""Works out what a downloaded notebook may contain, and what it needs in order to run alone."""
