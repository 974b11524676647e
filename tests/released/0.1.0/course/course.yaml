title: "Course"
# Students' work is saved under this id. Keep it for the whole term.
id: "course-102eb7b8"
# The course is built with this version, which .warpglass/ holds. `warpglass upgrade` moves it on.
warpglass: 0.1.0
# true lets a public repository hold the solutions and hidden tests.
open: false
