"""The review copy, which shows an author what has changed before they accept it."""
