version: 1
base: a100
name: An A100 with a small cache
l2_bytes: 2 MiB
policy: loose-round-robin
