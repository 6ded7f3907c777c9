% For a drawing that relies on the course's scripts to say this.
#program course_size.
size(n).
