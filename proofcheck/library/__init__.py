"""Standard theorems, one module a topic. Each is proved through the kernel when a proof first uses it."""
