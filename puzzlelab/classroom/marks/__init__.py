"""What marking hands over: the table of marks, points, feedback and Moodle's worksheet."""
