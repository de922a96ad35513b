/** Texts that nest or chain to a given depth. */
const nest = (open, core, close, depth) => open.repeat(depth) + core + close.repeat(depth);
const lines = (count, line) => Array.from({ length: count }, (_, index) => `${line(index)}\n`).join('');
const inFunction = (body) => `func.func @f(%c: i1, %n: index) {\n${body}return\n}\n`;
const passing = (type) => `func.func @g(%a: ${type}) -> (${type}) {\n  return %a : ${type}\n}\n`;
const carrying = (attribute) => `func.func private @g() attributes {x.a = ${attribute}}\n`;
const mapping = (expression) => carrying(`affine_map<(d0)[s0] -> (${expression})>`);
const located = (location) => `func.func private @g() loc(${location})\n`;
export const aliases = (sigil, first, next, depth) =>
  `${sigil}a0 = ${first}\n${lines(depth, (index) => `${sigil}a${index + 1} = ${next(`${sigil}a${index}`)}`)}`;

const CORE = '%x = arith.addi %n, %n : index\n';

/** Each takes the depth, and the ops of the innermost region. */
export const REGIONS = {
  'custom regions': (depth, core = CORE) => inFunction(nest('scf.if %c {\n', core, '}\n', depth)),
  'regions of a declarative format': (depth, core = CORE) =>
    inFunction(
      nest('acc.data {\n', core, 'acc.terminator\n} attributes {defaultAttr = #acc<defaultvalue none>}\n', depth),
    ),
  'generic regions': (depth, core = CORE) => inFunction(nest('"x.op"() ({\n', core, '}) : () -> ()\n', depth)),
  'opaque regions': (depth, core = CORE) => inFunction(nest('x.op %n {\n', core, '}\n', depth)),
  modules: (depth, core = CORE) => nest('module @m {\n', inFunction(core), '}\n', depth),
};

export const TYPES = {
  tuples: (depth) => nest('tuple<', 'i32', '>', depth),
  'function inputs': (depth) => nest('(', 'i32', ') -> i1', depth),
  'function results': (depth) => nest('() -> (', 'i32', ')', depth),
  memrefs: (depth) => nest('memref<1x', 'i32', '>', depth),
  'tensor encodings': (depth) => nest('tensor<1xi1, ', 'i32', '>', depth),
  'llvm arrays': (depth) => nest('!llvm.array<1 x ', 'i32', '>', depth),
  'llvm structs': (depth) => nest('!llvm.struct<(', 'i32', ')>', depth),
  'llvm structs without a prefix': (depth) => `!llvm.${nest('struct<(', 'i32', ')>', depth)}`,
  'named llvm structs': (depth) => `${lines(depth, (index) => `!llvm.struct<"s${index}", (`)}i32${')>'.repeat(depth)}`,
  'llvm functions': (depth) => nest('!llvm.target<"t", !llvm.func<i1 (', 'i32', ')>>', depth / 2),
  'async values': (depth) => nest('!async.value<', 'i32', '>', depth),
};

export const VALUES = {
  ...Object.fromEntries(Object.entries(TYPES).map(([name, type]) => [name, (depth) => passing(type(depth))])),
  arrays: (depth) => carrying(nest('[', '1', ']', depth)),
  dictionaries: (depth) => carrying(nest('{a = ', '1', '}', depth)),
  'attributes of a declarative format': (depth) =>
    carrying(nest('#llvm.di_lexical_block<scope = ', '#llvm.di_file<"a" in "b">', '>', depth)),
  'distinct attributes': (depth) => carrying(`${lines(depth, (index) => `distinct[${index}]<`)}1${'>'.repeat(depth)}`),
  'dense literals': (depth) => carrying(`dense<${nest('[', '1', ']', depth)}> : tensor<${'1x'.repeat(depth)}i32>`),
  'named locations': (depth) => located(nest('"a"(', 'unknown', ')', depth)),
  'call sites': (depth) => located(nest('callsite("a" at ', 'unknown', ')', depth)),
  'fused locations': (depth) => located(nest('fused[', 'unknown', ']', depth)),
  'affine parentheses': (depth) => mapping(nest('(', 'd0', ' floordiv s0)', depth)),
  'affine negations': (depth) => mapping(`${'-'.repeat(depth)}d0`),
};

export const AFFINE_CHAINS = {
  'affine sums': (length) => mapping(`d0${' + s0 + d0'.repeat(length / 2)}`),
  'affine divisions': (length) => mapping(`d0${' floordiv s0'.repeat(length)}`),
};

const typeAliases = (next) => (depth) => aliases('!', 'i32', next, depth) + passing(`!a${depth}`);
const attributeAliases = (next) => (depth) => aliases('#', '1', next, depth) + carrying(`#a${depth}`);
const locationAliases = (next) => (depth) => aliases('#', 'loc("a":1:1)', next, depth) + located(`#a${depth}`);

export const ALIASES = {
  'aliases of tuples': typeAliases((last) => `tuple<${last}>`),
  'aliases of memrefs': typeAliases((last) => `memref<1x${last}>`),
  'aliases of llvm arrays': typeAliases((last) => `!llvm.array<1 x ${last}>`),
  'doubling tuples': typeAliases((last) => `tuple<${last}, ${last}>`),
  'doubling functions': typeAliases((last) => `(${last}) -> (${last})`),
  'doubling llvm structs': typeAliases((last) => `!llvm.struct<(${last}, ${last})>`),
  'aliases of arrays': attributeAliases((last) => `[${last}]`),
  'doubling arrays': attributeAliases((last) => `[${last}, ${last}]`),
  'doubling dictionaries': attributeAliases((last) => `{a = ${last}, b = ${last}}`),
};

/** What these name is never expanded, so no depth is too great. */
export const UNLIMITED = {
  'bodies of unknown types': (depth) => passing(nest('!x.t<', 'i32', '>', depth)),
  'aliases of aliases': typeAliases((last) => last),
  'doubling unknown types': typeAliases((last) => `!x.t<${last}, ${last}>`),
  'doubling call sites': locationAliases((last) => `loc(callsite(${last} at ${last}))`),
  'doubling fused locations': locationAliases((last) => `loc(fused[${last}, ${last}])`),
};

const inKernel = (body) =>
  `gpu.module @m {\ngpu.func @k(%m: memref<8xf32>, %f: f32) kernel {\n${body}gpu.return\n}\n}\n`;
const steps = (length, step) => lines(length, (index) => `%v${index + 1} = ${step(`%v${index}`)}`);

/** Flat texts in which each op or block leads to the one before. */
export const CHAINS = {
  'thread-dependent values': (length) =>
    inKernel(`%v0 = gpu.thread_id x\n${steps(length, (last) => `arith.addi ${last}, ${last} : index`)}
      memref.store %f, %m[%v${length}] : memref<8xf32>
      %c = arith.cmpi eq, %v${length}, %v0 : index
      scf.if %c {\ngpu.barrier\n}\n`),
  constants: (length) =>
    inFunction(`%v0 = arith.constant 1 : index\n${steps(length, (last) => `arith.muli ${last}, ${last} : index`)}
      gpu.launch blocks(%a, %b, %d) in (%e = %v0, %f = %v0, %g = %v0)
          threads(%h, %i, %j) in (%k = %v${length}, %l = %v0, %m = %v0) {\ngpu.terminator\n}\n`),
  'affine symbols': (length) =>
    inFunction(`%m = memref.alloc() : memref<8xf32>\naffine.for %i = 0 to 8 {\n%v0 = arith.constant 1 : index
      ${steps(length, (last) => `affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[${last}, ${last}]`)}
      affine.load %m[symbol(%v${length})] : memref<8xf32>\naffine.load %m[%v${length}] : memref<8xf32>\n}\n`),
  views: (length) =>
    inFunction(`%v0 = gpu.alloc () : memref<8xf32>
      ${steps(length, (last) => `memref.cast ${last} : memref<8xf32> to memref<8xf32>`)}
      gpu.dealloc %v${length} : memref<8xf32>\nmemref.load %v${length}[%n] : memref<8xf32>\n`),
  tokens: (length) =>
    inFunction(`%t = gpu.wait async\n%m, %v0 = gpu.alloc async [%t] () : memref<8xf32>
      ${steps(length, (last) => `gpu.wait async [${last}]`)}
      %u = gpu.dealloc async [%v${length}] %m : memref<8xf32>\ngpu.wait [%u]\n`),
  blocks: (length) =>
    inKernel(`%t = gpu.thread_id x\n%c = arith.cmpi eq, %t, %t : index\ncf.br ^b0(%t : index)
      ${lines(length, (index) => `^b${index}(%v${index}: index):\ncf.br ^b${index + 1}(%v${index} : index)`)}
      ^b${length}(%v: index):\ngpu.barrier\nmemref.store %f, %m[%v] : memref<8xf32>\n`),
  calls: (length) =>
    `gpu.module @m {\nfunc.func @f0() {\ngpu.barrier\nreturn\n}
      ${lines(length, (index) => `func.func @f${index + 1}() {\ncall @f${index}() : () -> ()\nreturn\n}`)}
      gpu.func @k() kernel {\nfunc.call @f${length}() : () -> ()\ngpu.return\n}\n}\n`,
};
