import { leaves, migrates } from '../support/migrate';

const inFunction = (parameters, body) => `llvm.func @f(${parameters}) {\n  ${body}\n  llvm.return\n}\n`;

describe('migrating the llvm dialect', () => {
  it('moves element types to the ops that use a pointer', () => {
    const body = `%one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !llvm.ptr<f32, 3> : (i32) -> !llvm.ptr<ptr<f32, 3>>
  %p = llvm.load %slot : !llvm.ptr<ptr<f32, 3>> // the row
  %q = llvm.getelementptr %p[%one] : (!llvm.ptr<f32, 3>, i32) -> !llvm.ptr<f32, 3>
  llvm.store %x, %q : !llvm.ptr<f32, 3>
  %null = llvm.mlir.null : !llvm.ptr<i8>`;
    migrates(13, inFunction('%x: f32', body), [
      'x !llvm.ptr<3> : (i32) -> !llvm.ptr\n',
      '%slot : !llvm.ptr -> !llvm.ptr<3> // the row',
      '(!llvm.ptr<3>, i32) -> !llvm.ptr<3>, f32',
      '%q : f32, !llvm.ptr<3>',
      'llvm.mlir.zero : !llvm.ptr\n',
    ]);
  });

  it('sees through aliases and recursive structs', () => {
    const alias = '!link = !llvm.ptr<struct<"node", (i32, ptr<struct<"node">>)>>\n';
    migrates(15, alias + inFunction('%p: !link', '%v = llvm.load %p : !link'), [
      '!link = !llvm.ptr\n',
      '!link -> !llvm.struct<"node", (i32, ptr)>',
    ]);
  });

  it('writes an index into a struct as a number', () => {
    const pair = '!llvm.ptr<struct<(i8, f32)>>';
    const body = `%c = llvm.mlir.constant(1 : i32) : i32
  %m = llvm.getelementptr %p[%c, %c] : (${pair}, i32, i32) -> !llvm.ptr<f32>`;
    migrates(13, inFunction(`%p: ${pair}`, body), '%p[%c, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, f32)>');
  });

  it('indexes a vector of pointers', () => {
    const type = '!llvm.vec<2 x ptr<struct<(i8)>>>';
    const body = `%m = llvm.getelementptr %p[%i] : (${type}, vector<2xi32>) -> ${type}`;
    migrates(16, inFunction(`%p: ${type}, %i: vector<2xi32>`, body), '-> vector<2x!llvm.ptr>, !llvm.struct<(i8)>');
  });

  it('types the attributes of parameters', () => {
    const text = 'llvm.func @g(!llvm.ptr<i16> {llvm.sret}, i1, !llvm.ptr<array<2xf32>> {llvm.byval})';
    migrates(14, text, ['{llvm.sret = i16}', '{llvm.byval = !llvm.array<2 x f32>}']);
  });

  it('writes the pointer type of atomics and indirect calls', () => {
    const body = `%old = llvm.atomicrmw add %p, %x monotonic : i32
  %pair = llvm.cmpxchg %p, %x, %old acq_rel monotonic : i32
  llvm.call %callee(%x) : (i32) -> ()
  llvm.intr.vaend %list`;
    migrates(
      16,
      inFunction('%p: !llvm.ptr<i32, 1>, %x: i32, %callee: !llvm.ptr<func<void (i32)>>, %list: !llvm.ptr<i8>', body),
      [
        '%x monotonic : !llvm.ptr<1>, i32',
        'acq_rel monotonic : !llvm.ptr<1>, i32',
        '%callee(%x) : !llvm.ptr, (i32) -> ()',
        'vaend %list : !llvm.ptr\n',
      ],
    );
  });

  it('gives a variadic call the type of its callee', () => {
    const call = inFunction('%s: !llvm.ptr<i8>, %x: f64', '%n = llvm.call @say(%s, %x) : (!llvm.ptr<i8>, f64) -> i32');
    migrates(14, `${call}llvm.func @say(!llvm.ptr<i8>, ...) -> i32`, '%x) vararg(!llvm.func<i32 (ptr, ...)>) :');
  });

  it('respells positions, masks and switches', () => {
    const body = `%m = llvm.extractvalue %s[1 : i32] : !llvm.struct<(i8, i32)>
  %w = llvm.shufflevector %v, %v [1 : i32, 0 : i32] : vector<2xf32>, vector<2xf32>
  llvm.switch %m, ^end [
    1: ^end
  ]
^end:`;
    migrates(13, inFunction('%s: !llvm.struct<(i8, i32)>, %v: vector<2xf32>', body), [
      '%s[1] :',
      '[1, 0] : vector<2xf32>\n',
      'switch %m : i32, ^end',
    ]);
  });

  it('makes attributes of constant operands, and leaves other operands', () => {
    const copy = '"llvm.intr.memcpy"(%p, %p, %n, %flag) : (!llvm.ptr<i8>, !llvm.ptr<i8>, i64, i1) -> ()';
    const constant = `%flag = llvm.mlir.constant(true) : i1\n  ${copy}`;
    migrates(15, inFunction('%p: !llvm.ptr<i8>, %n: i64', constant), '(%p, %p, %n) {isVolatile = true} :');
    leaves(15, inFunction('%p: !llvm.ptr<i8>, %n: i64, %flag: i1', copy), /%flag is no constant/);
  });

  it('keeps what a function may do to memory', () => {
    const effects = '#llvm.memory_effects<other = read, argMem = none, inaccessibleMem = write>';
    migrates(17, `llvm.func @g() attributes {memory = ${effects}}`, [
      '{memory_effects = ',
      'errnoMem = read, targetMem0 = write, targetMem1 = write>',
    ]);
  });

  it('respells intrinsics and constructors', () => {
    const body = `llvm.intr.lifetime.start 4, %p : !llvm.ptr
  "llvm.intr.assume"(%b) : (i1) -> ()
  %r = llvm.call_intrinsic "llvm.floor"(%x) : (f32) -> f32 {fastmathFlags = #llvm.fastmath<nnan>}`;
    const constructors =
      'llvm.func @g()  { llvm.return }\nllvm.mlir.global_ctors {ctors = [@g], priorities = [7 : i32]}\n';
    migrates(19, constructors + inFunction('%p: !llvm.ptr, %b: i1, %x: f32, %v: !llvm.vec<? x 2 x ptr>', body), [
      'start %p :',
      '(%x) {fastmathFlags = #llvm.fastmath<nnan>} : (f32) -> f32\n',
      'global_ctors ctors = [@g], priorities = [7 : i32], data = [#llvm.zero]\n',
      'vector<[2]x!llvm.ptr>',
    ]);
  });

  it('widens the alignments of a data layout', () => {
    const text = 'module attributes {dlti.dl_spec = #dlti.dl_spec<#dlti.dl_entry<i16, dense<16> : vector<2xi32>>>} {}';
    migrates(17, text, 'dense<16> : vector<2xi64>');
  });

  it('makes an annotation of loop options', () => {
    const options = '#llvm.loopopts<disable_unroll = true, interleave_count = 4>';
    const body = `llvm.br ^next {llvm.loop = {options = ${options}}}\n^next:`;
    migrates(
      14,
      inFunction('', body),
      '#llvm.loop_annotation<unroll = <disable = true>, interleave = <count = 4 : i32>>',
    );
  });

  it('says why metadata ops are left', () => {
    leaves(16, 'llvm.metadata @loops {\n  llvm.access_group @inner\n  llvm.return\n}', /written as attributes/);
  });
});
