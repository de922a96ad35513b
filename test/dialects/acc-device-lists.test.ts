import { check } from '../support/check';

const program = (name, mark) => `
  func.func @${name}(%n: index) {
    acc.loop vector([#acc.device_type<host>]) control(%i : index) = (%n : index) to (%n : index) step (%n : index) { ${mark}
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.serial async([#acc.device_type<host>]) { ${mark}
      acc.yield
    }
    acc.loop gang([#acc.device_type<host>]) control(%i : index) = (%n : index) to (%n : index) step (%n : index) {
      acc.yield
    } attributes {independent = [#acc.device_type<none>], vector = [#acc.device_type<host>]}
    return
  }
  acc.routine @routine func(@${name}) gang([#acc.device_type<host>]) ${mark}`;

describe('an acc clause of device types alone', () => {
  it('is an error where mlir-opt cannot read it', () => check(program('f', "// error: expected ','")));

  it("is accepted in flang's output", () => {
    check(`module attributes {fir.defaultkind = "a1c4d8i4l4r4"} {${program('f', '')}\n}`);
    check(program('_QPsaxpy', ''));
  });
});
