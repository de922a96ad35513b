import { check } from '../support/check';

const OP = '!transform.any_op';
const inModule = (body) => check(`module attributes {transform.with_named_sequence} {\n${body}\n}`, 22);
const sequence = (name, mark, body, comment = '') =>
  `transform.named_sequence @${name}(%h: ${OP} {transform.${mark}}) { ${comment}\n${body}\ntransform.yield\n}`;
const include = (name) => `transform.include @${name} failures(suppress) (%h) : (${OP}) -> ()`;

describe('transform', () => {
  it('counts the loops of a tiling', () => {
    const tile = `%t:2 = transform.structured.tile_using_for %h tile_sizes [8, 0, [4]] : (${OP}) -> (${OP}, ${OP})`;
    inModule(sequence('a', 'consumed', `${tile} // error: expected number of loops to tile (2)`));
  });

  it('finds a read-only handle that is consumed', () => {
    const body = `%g = transform.structured.generalize %h : (${OP}) -> ${OP}`;
    inModule(sequence('a', 'consumed', body));
    inModule(sequence('a', 'readonly', body, '// error: is consumed in the body'));
  });

  it('resolves includes, and reports a cycle once', () => {
    inModule(sequence('a', 'readonly', `${include('b')} // error: does not reference a named transform sequence`));
    inModule(
      `${sequence('a', 'readonly', include('b'))}\n${sequence('b', 'readonly', include('a'), '// error: recursion')}`,
    );
  });

  it('tells handles from parameters', () => {
    inModule(
      sequence(
        'a',
        'readonly',
        `%v = transform.split_handle %h : (${OP}) -> !transform.any_value // error: the same transform interface`,
      ),
    );
  });

  it("takes a project's type for any kind of handle", () => {
    inModule(sequence('a', 'readonly', `%v = transform.split_handle %h : (${OP}) -> !mine.handle`));
  });

  it('reads pass options that are operands', () => {
    inModule(
      sequence(
        'a',
        'consumed',
        `
      %n = transform.param.constant 2 : i64 -> !transform.any_param
      %r = transform.apply_registered_pass "cse" with options = {"a" = [1, %n], b = true} to %h : (${OP}, !transform.any_param) -> ${OP}`,
      ),
    );
  });
});
