version: 1
title: Saxpy
starter: starter.cu
solution: solution.cu
playground: https://example.edu/course/playground/
launch: ../saxpy.json
flags: -DUNUSED=1
tolerance: { relative: 0.001, absolute: 0.001 }
findings: { race: fail, uninitialized: warn, leak: -20% }
budget: { instructions: 1000000, memory: 16, output: 1 }
tests:
  - { name: plain, points: 2, compare: { arrays: [out] } }
  - { name: coalesced, points: 3, schedules: 2, device: small-cache.yaml, limits: { globalLoadSectors: { min: 1, max: 1.5x } } }
  - { name: secret, points: 5, hidden: true, device: t4 }
