import { check } from '../support/check';

describe('builtin dialect', () => {
  it("needs a dialect prefix on a module's attributes", () => {
    check(`
      module @named attributes {acme.level = 2, sym_visibility = "private"} {}
      module attributes {level = 2} {} // error: can only contain attributes with dialect-prefixed names, found: 'level'`);
  });

  it('allows a module one data layout', () => {
    check(`
      module attributes {dlti.dl_spec = #dlti.dl_spec<>} {}
      module attributes {acme.one = #dlti.dl_spec<>, acme.two = #dlti.dl_spec<>} {} // error: at most one data layout attribute`);
  });

  it('needs a result from a cast', () => {
    check(`
      %0 = builtin.unrealized_conversion_cast to i32
      "builtin.unrealized_conversion_cast"(%0) : (i32) -> () // error: expected at least one result for cast operation`);
  });
});
