/**
 * A reference for the kernel analysis: every thread of every block is run, one by one, on made-up data. It knows ops by
 * name and shares only the parser with the product. It throws at an op that it does not know.
 */
import { Operation } from '../../server/src/ir/operation';
import { DYNAMIC } from '../../server/src/ir/types';
import { analyse } from '../support/check';
import { affine, compute, madeUp } from './arithmetic';

const product = (sizes) => sizes.reduce((a, b) => a * b, 1);
const packed = (sizes) => sizes.map((_, at) => product(sizes.slice(at + 1)));
const bytesOf = (type) => Math.ceil((type.width ?? 64) / 8);
const triples = ([x, y, z]) =>
  Array.from({ length: x * y * z }, (_, n) => [n % x, Math.floor(n / x) % y, Math.floor(n / x / y)]);
const opsFrom = (item) => (item instanceof Operation ? [item, ...opsFrom(item.next)] : []);
const opsOf = (region, block) => opsFrom(region.firstItemOf(block));
const within = (op) =>
  op.regions.flatMap((r) => r.blocks.flatMap((b) => opsOf(r, b))).flatMap((o) => [o, ...within(o)]);
const isShared = ({ memorySpace: space }) => space?.value === 3n || /workgroup/.test(space?.text ?? '');
const BARRIER = /^(gpu.barrier|amdgpu.lds_barrier|rocdl.s.barrier|nvvm.barrier0?)$/;
const TERMINATOR = /\.(yield|return|terminator|condition)$/;
const IDS = [
  [/thread_id|workitem.id|\.tid/, 'thread'],
  [/block_id|workgroup.id|\.ctaid/, 'block'],
  [/block_dim|\.ntid/, 'blockSize'],
  [/grid_dim/, 'gridSize'],
];
/** Where the text leaves a size or an argument open. */
const OPEN_SIZE = 1 << 20;
const OPEN_ARGUMENT = 64;

/** Gives each access to an element, in order. One outside its memref has `isOutside`, and touches nothing. */
export function interpret(text) {
  const analysis = analyse(text);
  const ops = within(analysis.chunks[0].module);
  const named = (reference) => ops.find((op) => op.symbolName === reference.path.at(-1));
  const accesses = [];
  let buffers = 0;
  let launches = 0;

  function allocate(type, space, sizes = type.shape.map((size) => (size === DYNAMIC ? OPEN_SIZE : size))) {
    const size = bytesOf(type.element);
    const buffer = { id: buffers++, space, bytes: product(sizes) * size, contents: new Map() };
    return { buffer, start: 0, sizes, strides: packed(sizes).map((stride) => stride * size) };
  }

  const anyArgument = ({ type }) => (type.kind === 'memref' ? allocate(type, 'global') : OPEN_ARGUMENT);

  function launch(gridSize, blockSize, dynamicBytes, body, given, outer) {
    launches++;
    for (const block of triples(gridSize)) {
      const shared = new Map();
      const common = { block, blockSize, gridSize, dynamicBytes, shared };
      let running = triples(blockSize).map((thread) => {
        const state = { ...common, thread, phase: 0, copies: [], groups: 0, values: new Map(outer) };
        const first = given(state);
        const attributions = body.arguments
          .slice(first.length)
          .map((value) =>
            isShared(value.type) ? sharedBy(state, value, value.type) : allocate(value.type, 'private'),
          );
        return run(body, [...first, ...attributions], state);
      });
      while (running.length > 0) running = running.filter((thread) => !thread.next().done);
    }
  }

  function sharedBy({ shared }, key, type, sizes = undefined) {
    if (!shared.has(key)) shared.set(key, allocate(type, 'workgroup', sizes));
    return shared.get(key);
  }

  function touch(op, state, use, indices, kind, stored = undefined) {
    const { buffer, start, sizes, strides } = state.values.get(use.value);
    const size = bytesOf(use.type.element);
    const byte = indices.reduce((sum, index, at) => sum + index * strides[at], start);
    const isOutside =
      indices.some((index, at) => index < 0 || index >= sizes[at]) || byte < 0 || byte + size > buffer.bytes;
    const { block, thread, phase } = state;
    const line = analysis.buffer.positionAt(op.start).line + 1;
    const access = {
      launch: launches,
      block,
      thread,
      phase,
      line,
      name: use.name,
      indices,
      buffer,
      byte,
      size,
      kind,
      stored,
      isOutside,
    };
    if (thread) accesses.push(access);
    if (kind !== 'read' && !isOutside) buffer.contents.set(byte, stored);
    // Integers hold their own position, so that they are fit to be indices.
    return buffer.contents.get(byte) ?? (use.type.element.kind === 'float' ? madeUp([buffer.id, byte]) : byte / size);
  }

  /** Yields at each barrier, and returns the terminator's operands. */
  function* run(region, given, state) {
    const bind = (values, numbers) => values.forEach((value, at) => void state.values.set(value, numbers[at]));
    for (let block = region.entryBlock, passed = given; block; ) {
      bind(block.arguments, passed);
      const list = opsOf(region, block);
      block = undefined;
      for (const op of list) {
        const all = op.operands.map((use) => state.values.get(use.value));
        if (TERMINATOR.test(op.name)) return all;
        if (op.successors.length === 0) bind(op.results, (yield* execute(op, all, state)) ?? []);
        else {
          const side = op.name === 'cf.br' || all[0] ? 0 : 1;
          const group = op.name === 'cf.br' ? 'destOperands' : side ? 'falseDestOperands' : 'trueDestOperands';
          passed = op.operandGroup(group).map((use) => state.values.get(use.value));
          block = region.labels.find((label) => label.name === op.successors[side].name);
        }
      }
    }
    return [];
  }

  function* execute(op, all, state) {
    const group = (name) => op.operandGroup(name).map((use) => state.values.get(use.value));
    const mapped = (name, operands) => op.attribute(name).results.map((e) => affine(e, op.attribute(name), operands));
    const mixed = (name) => {
      const dynamic = group(name);
      return op.attribute(`static_${name}`).values.map((each) => (each === DYNAMIC ? dynamic.shift() : each));
    };
    const triple = (name) => [...'XYZ'].map((axis) => group(name + axis)[0]);
    const type = op.results[0]?.type;
    const memref = op.operands.find((use) => use.type.kind === 'memref');
    const view = memref && state.values.get(memref.value);
    const indices = () => (op.attribute('map') ? mapped('map', group('indices')) : group('indices'));
    const along = (first, lane) => [...first.slice(0, -1), first.at(-1) + lane];
    const lanes = (vector, each) => Array.from({ length: product(vector.shape) }, (_, lane) => each(lane));
    function* count(from, to, step, initial) {
      let carried = initial;
      for (let at = from; at < to; at += step) carried = yield* run(op.regions[0], [at, ...carried], state);
      return carried;
    }
    if (BARRIER.test(op.name)) {
      state.phase++;
      return void (yield);
    }
    const axis = 'xyz'.indexOf(
      /\.([xyz])$/.exec(op.name)?.[1] ?? (/_(id|dim)$/.test(op.name) && op.enumKeyword('dimension')),
    );
    const id = IDS.find(([pattern]) => pattern.test(op.name));
    if (id) return [state[id[1]][axis]];
    const linear = () =>
      state.thread[0] + state.blockSize[0] * (state.thread[1] + state.blockSize[1] * state.thread[2]);
    switch (op.name) {
      case 'gpu.global_id':
        return [state.block[axis] * state.blockSize[axis] + state.thread[axis]];
      case 'gpu.lane_id':
        return [linear() % 32];
      case 'gpu.subgroup_id':
        return [Math.floor(linear() / 32)];
      case 'gpu.launch':
      case 'gpu.launch_func': {
        const [grid, block] = [triple('gridSize'), triple('blockSize')];
        const isInline = op.name === 'gpu.launch';
        const body = (isInline ? op : named(op.attribute('kernel'))).regions[0];
        const given = (each) =>
          isInline ? [...each.block, ...each.thread, ...grid, ...block] : group('kernelOperands');
        return launch(grid, block, group('dynamicSharedMemorySize')[0], body, given, isInline ? state.values : []);
      }
      case 'func.call':
        return yield* run(named(op.attribute('callee')).regions[0], all, state);
      case 'scf.if':
        return yield* run(op.regions[all[0] ? 0 : 1], [], state);
      case 'scf.for':
        return yield* count(all[0], all[1], all[2], all.slice(3));
      case 'affine.for': {
        const from = Math.max(...mapped('lowerBoundMap', group('lowerBoundOperands')));
        const to = Math.min(...mapped('upperBoundMap', group('upperBoundOperands')));
        return yield* count(from, to, Number(op.attribute('step').value), group('inits'));
      }
      case 'scf.while':
        for (let carried = all; ; ) {
          const [goesOn, ...passed] = yield* run(op.regions[0], carried, state);
          if (!goesOn) return passed;
          carried = yield* run(op.regions[1], passed, state);
        }
      case 'affine.apply':
      case 'affine.min':
        return [Math.min(...mapped('map', all))];
      case 'memref.alloc':
      case 'memref.alloca':
        return [
          isShared(type) && state.thread
            ? sharedBy(state, op, type)
            : allocate(type, isShared(type) ? 'workgroup' : state.thread ? 'private' : 'global'),
        ];
      case 'memref.get_global':
        return [sharedBy(state, named(op.attribute('name')), type)];
      case 'gpu.dynamic_shared_memory':
        return [sharedBy(state, 'dynamic', type, [state.dynamicBytes])];
      case 'memref.dim':
        return [view.sizes[all[1]]];
      case 'memref.view':
      case 'memref.expand_shape':
      case 'memref.collapse_shape': {
        const strides = packed(type.shape).map((stride) => stride * bytesOf(type.element));
        return [{ ...view, start: view.start + (op.name === 'memref.view' ? all[1] : 0), sizes: type.shape, strides }];
      }
      case 'memref.subview': {
        const start = mixed('offsets').reduce((sum, offset, at) => sum + offset * view.strides[at], view.start);
        const sizes = mixed('sizes');
        const kept = (_, at) => sizes.length === type.shape.length || sizes[at] !== 1;
        const strides = mixed('strides').map((stride, at) => stride * view.strides[at]);
        return [{ ...view, start, sizes: sizes.filter(kept), strides: strides.filter(kept) }];
      }
      case 'memref.load':
      case 'affine.load':
        return [touch(op, state, memref, indices(), 'read')];
      case 'memref.store':
      case 'affine.store':
        return void touch(op, state, memref, indices(), 'write', all[0]);
      case 'memref.atomic_rmw':
        return [touch(op, state, memref, indices(), 'atomic')];
      case 'vector.load':
      case 'vector.maskedload':
        return [
          lanes(type, (lane) =>
            group('mask')[0]?.[lane] === 0 ? 0 : touch(op, state, memref, along(indices(), lane), 'read'),
          ),
        ];
      case 'vector.store':
      case 'vector.maskedstore':
        return void group('valueToStore')[0].map(
          (value, lane) =>
            group('mask')[0]?.[lane] === 0 || touch(op, state, memref, along(indices(), lane), 'write', value),
        );
      case 'vector.transfer_read':
        return [
          lanes(type, (lane) =>
            indices().at(-1) + lane < view.sizes.at(-1) || op.attribute('in_bounds')?.elements[0].value
              ? touch(op, state, memref, along(indices(), lane), 'read')
              : 0,
          ),
        ];
      case 'vector.create_mask':
        return [lanes(type, (lane) => Number(lane < all[0]))];
      case 'nvgpu.device_async_copy':
        for (let lane = 0; lane < op.attribute('dstElements').value; lane++) {
          const value = touch(op, state, op.operand('src'), along(group('srcIndices'), lane), 'read');
          touch(op, state, op.operand('dst'), along(group('dstIndices'), lane), 'write', value);
          state.copies.push({ write: Object.assign(accesses.at(-1), { lastPhase: Infinity }), group: state.groups });
        }
        return;
      case 'nvgpu.device_async_create_group':
        return [state.groups++];
      case 'nvgpu.device_async_wait':
        for (const { write, group: number } of state.copies)
          if (number < state.groups - Number(op.attribute('numGroups')?.value ?? 0))
            write.lastPhase = Math.min(write.lastPhase, state.phase);
        return;
      default:
        return compute(op, all, state.thread);
    }
  }

  const isLaunched = (kernel) =>
    ops.some((op) => op.name === 'gpu.launch_func' && named(op.attribute('kernel')) === kernel);
  for (const op of ops) {
    const [body] = op.regions;
    if (op.name === 'func.func' && within(op).some((each) => each.name.startsWith('gpu.launch')))
      [...run(body, body.arguments.map(anyArgument), { values: new Map() })];
    if (op.name === 'gpu.func' && op.attribute('known_block_size') && !isLaunched(op)) {
      const given = op.attribute('function_type').value.inputs.map((type) => anyArgument({ type }));
      launch(
        op.attribute('known_grid_size')?.values ?? [1, 1, 1],
        op.attribute('known_block_size').values,
        OPEN_SIZE,
        body,
        () => given,
        [],
      );
    }
  }
  return accesses;
}
