/** Each is a release, a text in another release's syntax, and the text in its own. */
type Spelling = [release: number, written: string, wanted: string];

const both = (old: number, oldText: string, recent: number, recentText: string): Spelling[] => [
  [recent, oldText, recentText],
  [old, recentText, oldText],
];

export const inFunction = (line, release) => `${release < 15 ? 'func' : 'func.func'} @f(
    %f: f32, %i: i32, %b: i1, %n: index, %m: memref<4xf32>, %a: vector<4xf16>, %d: vector<16xf32>,
    %h: vector<16xf16>, %c: vector<8xf32>, %e: vector<32xf32>) {
  ${line}
  return
}`;

const MFMA_TYPES = 'blgp = none : vector<4xf16>, vector<4xf16>, vector<16xf32>';
const WMMA = '%h * %h + %c : vector<16xf16>, vector<16xf16>, vector<8xf32>';
const alloc = (sizes) => `%r = "memref.alloc"(%n) {${sizes}} : (index) -> memref<?xf32>`;

export const SPELLINGS: Spelling[] = [
  ...both(13, '%r = addf %f, %f : f32', 22, '%r = arith.addf %f, %f : f32'),
  ...both(13, '%r = constant 1 : i32', 22, '%r = arith.constant 1 : i32'),
  [14, '%r = constant 1 : i32', '%r = arith.constant 1 : i32'],
  ...both(13, '%r = cmpi slt, %i, %i : i32', 14, '%r = arith.cmpi slt, %i, %i : i32'),
  ...both(13, '%r = divi_signed %i, %i : i32', 19, '%r = arith.divsi %i, %i : i32'),
  ...both(13, '%r = sexti %i : i32 to i64', 22, '%r = arith.extsi %i : i32 to i64'),
  ...both(13, '%r = absf %f : f32', 22, '%r = math.absf %f : f32'),
  ...both(15, '%r = math.abs %f : f32', 16, '%r = math.absf %f : f32'),
  ...both(13, '%r = rank %m : memref<4xf32>', 22, '%r = memref.rank %m : memref<4xf32>'),
  ...both(14, '%r = select %b, %f, %f : f32', 15, '%r = arith.select %b, %f, %f : f32'),
  ...both(14, 'br ^next\n^next:', 22, 'cf.br ^next\n^next:'),
  [14, '%r = "std.addf"(%f, %f) : (f32, f32) -> f32', '%r = "arith.addf"(%f, %f) : (f32, f32) -> f32'],
  ...both(13, '%r = "gpu.thread_id"() {dimension = "x"} : () -> index', 22, '%r = gpu.thread_id x'),
  [14, '%r = "gpu.grid_dim"() {dimension = "z"} : () -> (index) // z', '%r = gpu.grid_dim z // z'],
  ...both(13, '%r, %ok = gpu.shuffle %f, %i, %i xor : f32', 22, '%r, %ok = gpu.shuffle xor %f, %i, %i : f32'),
  ...both(
    21,
    `%r = amdgpu.mfma %a * %a + %d {m = 32 : i32, n = 32 : i32, k = 8 : i32, blocks = 1 : i32} ${MFMA_TYPES}`,
    22,
    `%r = amdgpu.mfma 32x32x8 %a * %a + %d {blocks = 1 : i32} ${MFMA_TYPES}`,
  ),
  [
    17,
    `%r = amdgpu.mfma 32x32x8 %a * %a + %d ${MFMA_TYPES}`,
    `%r = amdgpu.mfma %a * %a + %d {m = 32 : i32, n = 32 : i32, k = 8 : i32, blocks = 1 : i32} ${MFMA_TYPES}`,
  ],
  [
    22,
    `%r = amdgpu.mfma %a * %a + %d {\n    k = 8 : i32, m = 32 : i32,\n    n = 32 : i32\n  } ${MFMA_TYPES}`,
    `%r = amdgpu.mfma 32x32x8 %a * %a + %d ${MFMA_TYPES}`,
  ],
  ...both(21, `%r = amdgpu.wmma ${WMMA}`, 22, `%r = amdgpu.wmma 16x16x16 ${WMMA}`),
  [15, '%r = memref.alloc() : memref<4xf32, #gpu.address_space<workgroup>>', '%r = memref.alloc() : memref<4xf32, 3>'],
  [14, '%r = memref.alloca() : memref<4xf32, #gpu.address_space<private>>', '%r = memref.alloca() : memref<4xf32, 5>'],
  ...both(
    15,
    alloc('operand_segment_sizes = dense<[1, 0]> : vector<2xi32>'),
    22,
    alloc('operandSegmentSizes = array<i32: 1, 0>'),
  ),
  [16, alloc('operandSegmentSizes = array<i32: 1, 0>'), alloc('operand_segment_sizes = array<i32: 1, 0>')],
  [
    22,
    '%r = "memref.alloc"(%n, %n) {operand_segment_sizes = dense<1> : vector<2xi32>} : (index, index) -> memref<?xf32, affine_map<(d0)[s0] -> (d0 + s0)>>',
    '%r = "memref.alloc"(%n, %n) {operandSegmentSizes = array<i32: 1, 1>} : (index, index) -> memref<?xf32, affine_map<(d0)[s0] -> (d0 + s0)>>',
  ],
];

const OLD_PROGRAM = `!buffer = type memref<4xf32>
func @f(%m: !buffer) -> f32 {
  %zero = constant 0 : index
  %x = memref.load %m[%zero] : !buffer
  %y = mulf %x, %x : f32 // mulf
  return %y : f32
}
`;
const NEW_PROGRAM = `!buffer = memref<4xf32>
func.func @f(%m: !buffer) -> f32 {
  %zero = arith.constant 0 : index
  %x = memref.load %m[%zero] : !buffer
  %y = arith.mulf %x, %x : f32 // mulf
  return %y : f32
}
`;

export const WHOLE_FILES: Spelling[] = [
  [13, 'builtin.module {\n  func.func private @f()\n}\n', 'module {\n  func private @f()\n}\n'],
  ...both(13, OLD_PROGRAM, 22, NEW_PROGRAM),
  [22, 'gpu.module @m {\n  gpu.module_end\n}\n', 'gpu.module @m {\n}\n'],
  [22, 'gpu.module @m {\n  "gpu.module_end"() : () -> ()\n}\n', 'gpu.module @m {\n}\n'],
  [14, 'gpu.module @m {\n  func.func private @f()\n}\n', 'gpu.module @m {\n  builtin.func private @f()\n}\n'],
  [
    14,
    'builtin.module {\n  func.func private @f(memref<f32, #gpu.address_space<global>>)\n}\n',
    'builtin.module {\n  func private @f(memref<f32, 1>)\n}\n',
  ],
];
