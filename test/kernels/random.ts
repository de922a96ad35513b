/** Small random kernels. Most indices are permutations of the threads, so that many kernels are correct. */
import { kernel } from './write';

export function randomKernel(below) {
  const pick = (list) => list[below(list.length)];
  const [width, height] = pick([
    [4, 1],
    [8, 1],
    [4, 2],
    [2, 4],
    [6, 1],
  ]);
  const count = width * height;
  const blocks = pick([1, 1, 2, 3, 5]);
  const lines = [];
  const define = (text) => {
    const name = `%v${lines.length}`;
    lines.push(`${name} = ${text}`);
    return name;
  };
  const apply = (op, a, b) => define(`arith.${op} ${a}, ${b}`);
  const thread = apply('addi', apply('muli', '%ty', `%c${width}`), '%tx');
  const wrapped = (index) => apply('remui', index, `%c${count}`);

  function slot(scope) {
    if (below(3) === 0) return thread;
    return pick([
      () => apply('subi', `%c${count - 1}`, thread),
      () => wrapped(apply('addi', thread, pick(scope.counters))),
      () => wrapped(apply('muli', thread, `%c${pick([2, 5, 7])}`)),
      () => apply('xori', thread, '%c1'),
      () => define(`affine.apply affine_map<(t) -> ((t - ${below(4)}) mod ${count})>(${thread})`),
      () => apply(pick(['addi', 'subi', 'shrui', 'minsi', 'maxui']), thread, pick(scope.counters)),
      () => {
        const less = define(`arith.subi ${define(`arith.index_cast ${thread} : index to i32`)}, %i1 : i32`);
        return define(
          `arith.index_cast ${define(`arith.${pick(['remui', 'remsi'])} ${less}, %i${count} : i32`)} : i32 to index`,
        );
      },
    ])();
  }

  function place(scope) {
    const name = pick(['%tile', '%tile', '%spare', '%data']);
    return name === '%data' ? [name, `${below(5) ? '%bx' : '%c0'}, ${slot(scope)}`] : [name, slot(scope)];
  }

  function nest(header, scope, closer = '}') {
    lines.push(header);
    statements({ ...scope, depth: scope.depth + 1, values: [...scope.values] }, 1 + below(3));
    lines.push(closer);
  }

  function statement(scope) {
    const kind = below(scope.depth < 2 ? 11 : 8);
    if (kind < 8) {
      const [name, indices] = place(scope);
      const type = `!${name.slice(1)}`;
      if (kind < 3) scope.values.push(define(`memref.load ${name}[${indices}]`));
      else if (kind < 6) lines.push(`memref.store ${pick(scope.values)}, ${name}[${indices}]`);
      else if (kind < 7)
        define(`memref.atomic_rmw addf ${pick(scope.values)}, ${name}[${indices}] : (f32, ${type}) -> f32`);
      else
        define(`vector.maskedload ${name}[${indices}], ${define(`vector.create_mask ${pick(scope.counters)} : vector<2xi1>`)}, %none : ${type}, vector<2xi1>, vector<2xf32> into vector<2xf32>`);
    } else if (kind < 10) {
      const isUniform = below(4) === 0;
      const condition = apply(
        `cmpi ${pick(['eq', 'ult', 'sge', 'ne'])},`,
        isUniform ? pick(['%bx', ...scope.counters]) : thread,
        `%c${below(4)}`,
      );
      nest(`scf.if ${condition} {`, { ...scope, isUniform: scope.isUniform && isUniform });
    } else {
      const counter = `%k${lines.length}`;
      nest(`scf.for ${counter} = %c0 to %c${pick([0, 2, 3, 4, 12])} step %c1 {`, {
        ...scope,
        counters: [...scope.counters, counter, counter],
      });
    }
  }

  function statements(scope, length) {
    for (let made = 0; made < length; made++) {
      statement(scope);
      if (scope.isUniform && below(3) > 0) lines.push('gpu.barrier');
    }
  }

  lines.push('%none = arith.constant dense<0.0> : vector<2xf32>');
  const own = define(`memref.load %source[%bx, ${thread}]`);
  for (const name of ['%tile', '%spare']) if (below(5) > 0) lines.push(`memref.store ${own}, ${name}[${thread}]`);
  if (below(5) > 0) lines.push('gpu.barrier');
  statements({ depth: 0, isUniform: true, counters: ['%c1', '%c2'], values: [own, own, '%zero'] }, 2 + below(4));
  const [rows, row] = [`${blocks}x${count}xf32`, `${count}xf32`];
  const buffers = { global: { source: rows, data: rows }, shared: { tile: row, spare: row } };
  return kernel(
    { threads: [width, height], blocks: [blocks], isInline: below(2) === 0, ...buffers },
    `\n${lines.join('\n')}`,
  );
}
