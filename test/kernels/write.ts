/** Writes out what every kernel repeats, so that a test shows only what the threads do. */

const TYPED = /^(.*(?:memref|affine)\.(?:load|store) .*?(%\w+)\[.*\])$/gm;
const WORKGROUP = '#gpu.address_space<workgroup>';

/**
 * `global` and `shared` give each buffer's shape. In the body, `%c4` is an index and `%i4` an i32 constant; `!tile` is
 * the type of `%tile`, which a scalar load or store may leave out; integer arithmetic without a type is on indices.
 */
export function kernel(
  { threads, blocks = [1], global = {}, shared = {}, isInline = false, bytes = 0, functions = '' },
  body,
) {
  const types = Object.fromEntries([
    ...Object.entries(global).map(([name, shape]) => [name, `memref<${shape}>`]),
    ...Object.entries(shared).map(([name, shape]) => [name, `memref<${shape}, ${WORKGROUP}>`]),
  ]);
  const list = (buffers) =>
    Object.keys(buffers)
      .map((name) => `%${name} : !${name}`)
      .join(', ');
  const sizes = (given, name = '') =>
    [...'xyz'].map((axis, at) => `${name && `%${name}${axis} = `}%c${given[at] ?? 1}`).join(', ');
  const constants = (text) =>
    `${[...new Set(text.match(/%[ci]\d+\b/g))]
      .map((name) => `${name} = arith.constant ${name.slice(2)} : ${name[1] === 'c' ? 'index' : 'i32'}\n`)
      .join('')}%zero = arith.constant 0.0 : f32\n${text}`;
  const workgroup = list(shared) && `workgroup(${list(shared)})`;
  const dynamic = bytes ? `dynamic_shared_memory_size %i${bytes}` : '';
  const host = (launch) => `func.func @main(${list(global)}) {\n${constants(launch)}\nreturn\n}`;
  const ids = '%tx = gpu.thread_id x\n%ty = gpu.thread_id y\n%bx = gpu.block_id x\n%by = gpu.block_id y';
  const text = isInline
    ? `${functions}\n${host(`gpu.launch blocks(%bx, %by, %bz) in (${sizes(blocks, 'grid_')}) threads(%tx, %ty, %tz) in (${sizes(threads, 'block_')}) ${dynamic} ${workgroup} {${body}\ngpu.terminator\n}`)}`
    : `module attributes {gpu.container_module} {
gpu.module @kernels {
${functions}
gpu.func @kernel(${list(global)}) ${workgroup} kernel {
${constants(ids + body)}
gpu.return
}
}
${host(`gpu.launch_func @kernels::@kernel blocks in (${sizes(blocks)}) threads in (${sizes(threads)}) ${dynamic} args(${list(global)})`)}
}`;
  return text
    .replace(TYPED, (_, line, name) => `${line} : !${name.slice(1)}`)
    .replace(
      /^.*= arith\.(?!constant)\w+ [^:\n]*$/gm,
      (line) => `${line} : ${/arith\.\w+f /.test(line) ? 'f32' : 'index'}`,
    )
    .replace(/!(\w+)/g, (alias, name) => types[name] ?? alias)
    .replaceAll('#shared', WORKGROUP);
}

/** `«right¦wrong¦code»` marks a place for a mistake. Gives the right text, and one with each mistake alone. */
export function twins(text) {
  const places = [...text.matchAll(/«([^¦]*)¦([^¦]*)¦([^»]*)»/g)];
  const choose = (wrong) =>
    places.reduce((result, place) => result.replace(place[0], place[place === wrong ? 2 : 1]), text);
  return {
    right: choose(undefined),
    mistakes: places.map((place) => ({ text: choose(place), code: place[3], wrong: place[2] })),
  };
}
