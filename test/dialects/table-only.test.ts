import { checkBody } from '../support/body';
import { check } from '../support/check';

describe('dialects with a table and no verifiers', () => {
  const declarations = (text) => check(text.replace(/^ *(\w+) (.*?)( \/\/.*)?$/gm, 'func.func private @$1($2)$3'), 22);

  it('reads quantized types', () => {
    declarations(`
      a !quant.uniform<u8<1:200>:f32, 0.25:7>
      b !quant.uniform<i4:f16:1, {0.5, 0.25:1}>
      c !quant.uniform<i8:f32:{0:1, 1:2}, {{0.5, 1.0}, {2.0, 4.0}}>
      d !quant.uniform<i4<-9:7>:f32, 0.25> // error: illegal storage type minimum: -9
      e !quant.uniform<i8:f16, 7.0e4> // error: scale 7.000000e+04 out of expressed type range
      f !quant.uniform<i8:f32> // error: expected ','
      g !quant.any<i40> // error: illegal storage type size: 40`);
  });

  it('reads sparse encodings', () => {
    declarations(`
      a tensor<4x4xf32, #sparse_tensor.encoding<{map = (r, c) -> (r : dense, c : compressed(nonunique)), posWidth = 32}>>
      b tensor<4xf32, #sparse_tensor.encoding<{map = (r) -> (c : dense)}>> // error: use of undeclared identifier
      c tensor<4xf32, #sparse_tensor.encoding<{map = (r) -> (r : packed)}>> // error: unknown level format: packed
      d tensor<4xf32, #sparse_tensor.encoding<{dimLevelType = ["dense"]}>>`);
  });

  it('applies the predicates that they define in C++', () => {
    checkBody(
      '%t: tensor<4xf32>, %none: tensor<0xf32>, %odd: i7, %v: vector<[4]x[4]xf32>, %i: index',
      `
      %a = sparse_tensor.number_of_entries %t : tensor<4xf32> // error: must be sparse tensor
      %b = tosa.abs %t : (tensor<4xf32>) -> tensor<4xf32>
      %c = tosa.abs %none : (tensor<0xf32>) -> tensor<0xf32> // error: must be tosa-conformant tensor
      %d = emitc.rem %odd, %odd : (i7, i7) -> i7 // error: supported by EmitC
      %e = arm_sme.get_tile : vector<4x[4]xf32> // error: fits into a SME tile
      %f = arm_sme.extract_tile_slice %v[%i] : vector<[4]xf32> from vector<[4]x[4]xf32>
      %g = arm_sme.extract_tile_slice %v[%i] : vector<[2]xf64> from vector<[4]x[4]xf32> // error: matches type of 'tile' slice`,
    );
  });

  it("reads tosa's bare enums", () => {
    checkBody(
      '%t: tensor<4xf32>',
      `
      %a = tosa.maximum %t, %t {nan_mode = IGNORE} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
      %b = tosa.minimum %t, %t {nan_mode = DROP} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32> // error: invalid nan_mode value: DROP`,
    );
  });

  it('reads their functions', () => {
    check(`
      emitc.func @twice(%n: i32) -> i32 {
        %sum = emitc.add %n, %n : (i64, i64) -> i32 // error: expects different type
        emitc.return %sum : i32
      }`);
  });

  it('reads the directives that their ops share', () => {
    check(`
      shard.grid @wide(shape = 2x?)
      shard.grid @none(shape = ) // error: Failed parsing dimension list`);
  });
});
