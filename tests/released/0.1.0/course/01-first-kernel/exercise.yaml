# Students' work is saved under this id. Keep it, even if the folder is renamed.
id: "first-kernel"
title: Scale an array
starter: starter.cu
solution: solution.cu # never published; the expected results come from running it
harness: main.cu
tests:
  - { name: one block, args: [128], points: 2 }
  - { name: a last block that is not full, args: [300], points: 3 }
  - { name: a single element, args: [1], points: 5, hidden: true }
