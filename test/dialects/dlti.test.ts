import { check } from '../support/check';

describe('dlti', () => {
  it('checks the kind of each attribute', () => {
    check(`
      module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} {}
      module attributes {dlti.dl_spec = "e-p:32"} {} // error: expected to be a #dlti.dl_spec attribute
      module attributes {dlti.map = #dlti.dl_spec<>} {} // error: expected to be a #dlti.map attribute`);
  });
});
