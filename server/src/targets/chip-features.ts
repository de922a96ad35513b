/**
 * Which AMD chips have each optional instruction, by name. Sources: LLVM 22's `AMDGPUToROCDL.cpp`, narrowed to what
 * `llc` 22 selects for the chip.
 */
export const CHIP_FEATURES = {
  buffers: /^gfx(9|1)/,
  /** By the element type. */
  bufferAdd: { f32: /^gfx(908|90a|94|95|9-4|11|12)/, f16: /^gfx(908|90a|94|95|9-4|12)/, bf16: /^gfx(95|12)/ },
  bufferMax: { f32: /^gfx1/, f64: /^gfx(90a|94|95|9-4|10|125)/ },
  gatherToLds: /^gfx(9|10)/,
  wideGatherToLds: /^gfx95/,
  /** gfx125x has the instructions, though LLVM 22 does not lower to them. */
  transposeLoad: /^gfx(95|125)/,
  /** By the row length. */
  rowSwap: { 16: /^gfx(95|125)/, 32: /^gfx95/ },
  fnuzConversion: /^gfx94/,
  ocpConversion: /^gfx(95|12)/,
  scaledConversion: /^gfx95/,
  scaledMatrixConversion: /^gfx125/,
  tensorDma: /^gfx125/,
  negatedMfma: /^gfx(94|95|9-4)/,
  wmmaSubwordOffset: /^gfx11/,
} as const;
