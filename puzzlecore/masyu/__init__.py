"""What the scripts in masyu/ need: untidy boards, and the segments of an answer set."""
