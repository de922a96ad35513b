import assert from 'node:assert/strict';
import { operate } from '../../server/src/dataflow/threads/arithmetic';
import { isKernel, runKernel } from '../../server/src/dataflow/threads/run';
import { compute, wrap } from '../../server/src/interfaces/evaluate';
import { KernelReader } from '../../server/src/semantics/kernel-reader';
import { analyse } from '../support/check';

function runsOf(text, options = {}) {
  const analysis = analyse(text);
  assert.deepEqual(
    analysis
      .diagnostics()
      .filter(({ severity }) => severity === 'error')
      .map(({ message }) => message),
    [],
  );
  const within = (region) => {
    const ops = [];
    for (let item = region.first; item; item = item.next) ops.push(item, ...(item.regions ?? []).flatMap(within));
    return ops;
  };
  const kernel = within(analysis.chunks[0].body).find((item) => item.regions && isKernel(item));
  const running = runKernel(new KernelReader(analysis.rules, kernel, { wake() {} }, () => true), kernel, options);
  for (;;) {
    const { done, value } = running.next();
    if (done) return value;
  }
}

const kernel = (body, others = '') => `gpu.module @m {
  ${others}
  gpu.func @k(%data: memref<64xi32>, %n: index) workgroup(%tile: memref<16xi32, 3>) kernel
      attributes {known_block_size = array<i32: 4, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c4 = arith.constant 4 : index
    %one = arith.constant 1 : i32
    %t = gpu.thread_id x
    ${body}
    gpu.return
  }
}`;

const blockOf = (...parts) => runsOf(kernel(...parts))[0].blocks[0];

/** Each certain event as `interval: thread@element ...`. */
const touched = (...parts) =>
  blockOf(...parts)
    .events.filter(({ isCertain }) => isCertain)
    .map(
      ({ interval, threads, starts }) =>
        `${interval}: ${Array.from(threads, (t, i) => `${t}@${starts[i] / 4}`).join(' ')}`,
    );

describe('running the threads of a kernel', () => {
  it('computes as the exact evaluator does', () => {
    const operators = `add sub mul divs divu floordivs ceildivs ceildivu rems remu mod and or xor shl shrs shru
      mins minu maxs maxu eq ne slt sle sgt sge ult ule ugt uge casts castu`.split(/\s+/);
    const edges = [0n, 1n, -1n, 3n, -7n, 31n, 32n, 127n, -128n, 2n ** 31n - 1n, -(2n ** 31n), 2n ** 40n + 1n];
    for (const operator of operators)
      for (const width of [1, 8, 32, 64])
        for (const from of operator.startsWith('cast') ? [1, 8, 64] : [width]) {
          const term = { operator, width, operands: [{ operator: 'add', operands: [], width: from }] };
          const numbers = edges.map((each) => wrap(each, from));
          for (const b of numbers) {
            const exact = numbers
              .map((a) => Number(compute(term, a, b)))
              .map((n) => (Number.isSafeInteger(n) ? n : NaN));
            assert.deepEqual(
              [...operate(term, Float64Array.from(numbers, Number), Number(b))],
              exact,
              `${operator} ${width} ${b}`,
            );
          }
        }
  });

  it('follows guards, barriers, calls and views', () => {
    const put = `func.func @put(%to: memref<4xi32, strided<[2], offset: 8>, 3>, %at: index, %v: i32) {
      memref.store %v, %to[%at] : memref<4xi32, strided<[2], offset: 8>, 3>
      return }`;
    const body = `%low = arith.cmpi ult, %t, %c2 : index
      %at = scf.if %low -> index {
        memref.store %one, %tile[%t] : memref<16xi32, 3>
        scf.yield %t : index
      } else { scf.yield %c0 : index }
      gpu.barrier
      %view = memref.subview %tile[8] [4] [2] : memref<16xi32, 3> to memref<4xi32, strided<[2], offset: 8>, 3>
      func.call @put(%view, %at, %one) : (memref<4xi32, strided<[2], offset: 8>, 3>, index, i32) -> ()`;
    assert.deepEqual(touched(body, put), ['0: 0@0 1@1', '1: 0@8 1@10 2@8 3@8']);
  });

  it('lets threads leave a loop of blocks one by one, and meet after it', () => {
    const body = `cf.br ^head(%t : index)
    ^head(%i: index):
      %more = arith.cmpi ult, %i, %c2 : index
      cf.cond_br %more, ^body, ^done
    ^body:
      memref.store %one, %tile[%i] : memref<16xi32, 3>
      %next = arith.addi %i, %c1 : index
      cf.br ^head(%next : index)
    ^done:
      gpu.barrier
      %v = memref.load %tile[%i] : memref<16xi32, 3>`;
    assert.deepEqual(touched(body), ['0: 0@0 1@1', '0: 0@1', '1: 0@2 1@2 2@2 3@3']);
  });

  it('gets past a very long loop of blocks that tests at its end', () => {
    const body = `%far = arith.constant 100000000 : index
      cf.br ^head(%c0 : index)
    ^head(%i: index):
      %next = arith.addi %i, %c1 : index
      cf.br ^latch
    ^latch:
      %more = arith.cmpi ult, %next, %far : index
      cf.cond_br %more, ^head(%next : index), ^done
    ^done:
      %v = memref.load %tile[%t] : memref<16xi32, 3>`;
    assert.deepEqual(touched(body), ['0: 0@0 1@1 2@2 3@3']);
    assert.equal(blockOf(body).events[0].iteration, undefined);
  });

  it('carries a running offset past the skipped rounds', () => {
    const body = `%end = affine.for %i = 0 to 100000 iter_args(%at = %t) -> index {
        %v = memref.load %data[%at] : memref<64xi32>
        %next = arith.addi %at, %c4 : index
        affine.yield %next : index
      }`;
    assert.deepEqual(blockOf(body).events.at(-1).outOfBounds.indices, [399996]);
  });

  it('has no dynamic shared memory where a launch asks for none', () => {
    const [run] = runsOf(`func.func @f() {
      %c1 = arith.constant 1 : index
      gpu.launch blocks(%x, %y, %z) in (%a = %c1, %b = %c1, %c = %c1) threads(%t, %u, %v) in (%d = %c1, %e = %c1, %f = %c1) {
        %bytes = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
        %byte = memref.load %bytes[%t] : memref<?xi8, #gpu.address_space<workgroup>>
        gpu.terminator
      }
      return }`);
    assert.deepEqual(run.blocks[0].events[0].outOfBounds.indices, [0]);
  });

  it('samples a long loop, and says what the skipped rounds may write', () => {
    const { events, unknowns } = blockOf(
      `affine.for %i = 0 to 1000000 { memref.store %one, %data[%i] : memref<64xi32> }`,
    );
    assert.deepEqual(
      events.map(({ iteration }) => iteration.round),
      [0, 1, 999999],
    );
    assert.deepEqual(events.at(-1).outOfBounds.indices, [999999]);
    assert.deepEqual(
      unknowns.map(({ cause, buffer }) => [cause, buffer.value.name]),
      [
        ['skipped-rounds', '%data'],
        ['address', '%data'],
      ],
    );
  });

  it('is certain of nothing under an unknown bound, and counts a barrier there', () => {
    const body = `scf.for %i = %c0 to %n step %c1 {
        memref.store %one, %tile[%t] : memref<16xi32, 3>
        gpu.barrier
      }
      %v = memref.load %tile[%c0] : memref<16xi32, 3>`;
    assert.deepEqual(touched(body), ['1: 0@0 1@0 2@0 3@0']);
    assert.equal(blockOf(body).unknowns[0].cause, 'condition');
  });

  it('counts a barrier that only a later round of an unknown loop reaches', () => {
    const body = `scf.for %i = %c0 to %n step %c1 {
        %later = arith.cmpi ne, %i, %c0 : index
        scf.if %later { gpu.barrier }
      }
      %v = memref.load %tile[%c0] : memref<16xi32, 3>`;
    assert.deepEqual(touched(body), ['1: 0@0 1@0 2@0 3@0']);
  });

  it('leaves out what a mask or a clipped transfer does', () => {
    const body = `%mask = vector.create_mask %t : vector<2xi1>
      %ones = arith.constant dense<1> : vector<2xi32>
      vector.maskedstore %tile[%c4], %mask, %ones : memref<16xi32, 3>, vector<2xi1>, vector<2xi32>
      %at = affine.apply affine_map<(t) -> (t * 5)>(%t)
      %v = vector.transfer_read %tile[%at], %one : memref<16xi32, 3>, vector<2xi32>`;
    assert.deepEqual(touched(body), ['0: 1@4 2@4 3@4 2@5 3@5', '0: 0@0 1@5 2@10 3@15 0@1 1@6 2@11']);
    assert.ok(blockOf(body).events.every(({ outOfBounds }) => !outOfBounds));
  });

  it('tells stores of one value from stores of several', () => {
    const body = (index) => `%v = memref.load %data[${index}] : memref<64xi32>
      %w = arith.addi %v, %one : i32
      memref.store %w, %tile[%c0] : memref<16xi32, 3>`;
    const values = (index) => new Set([0, 1, 2, 3].map(blockOf(body(index)).events[1].storedBy)).size;
    assert.deepEqual([values('%c1'), values('%t')], [1, 4]);
  });

  it('takes sizes and aliases from each launch that differs', () => {
    const launch = (size, second) =>
      `gpu.launch_func @m::@k blocks in (%c1, %c1, %c1) threads in (${size}, %c1, %c1) args(%a : memref<8xi32>, ${second} : memref<8xi32>)`;
    const runs = runsOf(`module attributes {gpu.container_module} {
      gpu.module @m { gpu.func @k(%from: memref<8xi32>, %to: memref<8xi32>) kernel {
        %t = gpu.thread_id x
        %v = memref.load %from[%t] : memref<8xi32>
        memref.store %v, %to[%t] : memref<8xi32>
        gpu.return } }
      func.func @main(%a: memref<8xi32>, %b: memref<8xi32>) {
        %c1 = arith.constant 1 : index
        %c8 = arith.constant 8 : index
        ${[launch('%c8', '%b'), launch('%c8', '%b'), launch('%c1', '%a')].join('\n')}
        return } }`);
    const facts = runs.map(({ blockSize, blocks: [{ events }] }) => [
      blockSize[0],
      events[0].buffer === events[1].buffer,
    ]);
    assert.deepEqual(facts, [
      [8, false],
      [1, true],
    ]);
  });

  it('skips a kernel past its budget', () => {
    const [run] = runsOf(kernel(''), { budget: 10 });
    assert.deepEqual([run.skipped, run.blocks], ['budget', []]);
  });
});
