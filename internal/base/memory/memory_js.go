package memory

// Budget is here for a phone, which may end a tab that takes 384 MB. An elimination, a kernel and an engine's tables
// are held at the same time, and WebAssembly never gives memory back.
const Budget = 1 << 27
