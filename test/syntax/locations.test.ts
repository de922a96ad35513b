import { check } from '../support/check';

describe('locations', () => {
  it('accepts every form', () => {
    check(`
      #file = loc("kernel.py":3:9)
      "some.op"() : () -> () loc(unknown)
      "some.op"() : () -> () loc("kernel.py":3)
      "some.op"() : () -> () loc("kernel.py":3:9 to :20)
      "some.op"() : () -> () loc("kernel.py":3:9 to 4:2)
      "some.op"() : () -> () loc(callsite("inner"(#file) at fused<"inlined">[#file, "outer"]))
      "some.op"() : () -> () loc(#later)
      #later = loc(fused[])
    `);
  });

  it('reports each malformed one', () => {
    check(`
      #number = 1
      "some.op"() : () -> () loc(3) // error: expected location instance
      "some.op"() : () -> () loc("kernel.py":x) // error: expected integer line number
      "some.op"() : () -> () loc("kernel.py":1:4294967296) // error: expected integer column number
      "some.op"() : () -> () loc(callsite("a" "b")) // error: expected 'at' in callsite location
      "some.op"() : () -> () loc(fused[#number]) // error: expected location attribute
    `);
  });

  it('wants an alias inside another location to be defined first', () => {
    check(`
      "some.op"() : () -> () loc("name"(#later)) // error: undefined symbol alias id 'later'
      #later = loc(unknown)
    `);
  });
});
