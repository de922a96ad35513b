import { LLVM_MAIN } from '../../server/src/dialects/llvm-main';
import { checkBody } from '../support/body';
import { check } from '../support/check';

const [a, b, c] = ['tensor<3x5xf32>', 'tensor<5x7xf32>', 'tensor<3x7xf32>'];
const values = `%a: ${a}, %b: ${b}, %c: ${c}, %x: f32, %n: i32`;
const same = 'affine_map<(i, j) -> (i, j)>';

describe('linalg', () => {
  it('checks the shapes of named contractions', () => {
    checkBody(
      values,
      `
      linalg.matmul ins(%a, %b : ${a}, ${b}) outs(%c : ${c}) -> ${c}
      linalg.matmul ins(%a, %c : ${a}, ${c}) outs(%c : ${c}) -> ${c} // error: operand #1 has shape's dimension #0 to be 5, but found 3
      linalg.matmul ins(%a, %b : ${a}, ${b}) outs(%c : ${c}) -> ${a} // error: to match type of corresponding result
      linalg.matmul ins(%a, %b : ${a}, ${b}) outs(%c : ${c}) // error: number of tensor results (0)
      linalg.matvec ins(%a, %b : ${a}, ${b}) outs(%c : ${c}) -> ${c} // error: operand #1 rank (2)`,
    );
  });

  it('wants a sum of products in the written body of a matmul', () => {
    const matmul = (sum) =>
      `"linalg.matmul"(%a, %b, %c) <{operandSegmentSizes = array<i32: 2, 1>}> ({ ^bb0(%l: f32, %r: f32, %s: f32): %p = arith.mulf %l, %r : f32 %t = ${sum} %s, %p : f32 linalg.yield %t : f32 }) : (${a}, ${b}, ${c}) -> ${c}`;
    checkBody(values, `\n${matmul('arith.addf')}\n${matmul('arith.subf')} // error: expected add/mul op in the body`);
  });

  it('slides a window by its strides and dilations', () => {
    const [image, filter, out] = ['memref<1x9x2xf32>', 'memref<3x2x6xf32>', 'memref<1x4x6xf32>'];
    const operands = `ins(%i, %f : ${image}, ${filter}) outs(%o : ${out})`;
    checkBody(
      `%i: ${image}, %f: ${filter}, %o: ${out}`,
      `
      linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>} ${operands}
      linalg.conv_1d_nwc_wcf {strides = dense<3> : tensor<1xi64>} ${operands} // error: greater than or equal to 12, but found 9
      linalg.conv_1d_nwc_wcf {dilations = dense<4> : tensor<1xi64>} ${operands} // error: greater than or equal to 12, but found 9
      linalg.conv_1d_nwc_wcf {strides = dense<0> : tensor<1xi64>} ${operands} // error: unexpected loop dimension`,
    );
  });

  it('checks a generic op against its maps and its body', () => {
    const generic = (maps, body) =>
      `linalg.generic {indexing_maps = [${maps}], iterator_types = ["parallel", "parallel"]} outs(%a : ${a}) { ${body} } -> ${a}`;
    const plain = '^bb0(%e: f32): linalg.yield %e : f32';
    checkBody(
      values,
      `
      ${generic(same, plain)}
      ${generic(`${same}, ${same}`, plain)} // error: number of indexing_map (2)
      ${generic('affine_map<(i, j) -> (i, i)>', plain)} // error: non-invertible
      ${generic(same, '^bb0(%e: f16): linalg.yield %x : f32')} // error: type of bb argument #0
      ${generic(same, '^bb0(%e: f32): linalg.yield %n : i32')} // error: type of yield operand 1
      ${generic(same, '^bb0(%e: f32): %i = linalg.index 2 : index linalg.yield %e : f32')} // error: number of loops (2)`,
    );
  });

  it('reports a fault in an implied body on the op', () => {
    const [half, whole] = ['tensor<3x5xf16>', 'tensor<3x5xi32>'];
    checkBody(
      `${values}, %h: ${half}, %w: ${whole}`,
      `
      linalg.copy ins(%h : ${half}) outs(%w : ${whole}) -> ${whole}
      linalg.add ins(%a, %h : ${a}, ${half}) outs(%a : ${a}) -> ${a} // error: 'arith.addf' op requires the same type
      linalg.exp ins(%h : ${half}) outs(%a : ${a}) -> ${a} // error: 'linalg.yield' op type of yield operand 1
      linalg.map { arith.addf } ins(%a, %a : ${a}, ${a}) outs(%a : ${a})
      linalg.map { arith.addf } ins(%w, %w : ${whole}, ${whole}) outs(%w : ${whole}) // error: 'arith.addf' op operand #0 must be
      linalg.map { arith.adf } ins(%a : ${a}) outs(%a : ${a}) // error: unregistered operation 'arith.adf'
      linalg.exp ins(%w : ${whole}) outs(%w : ${whole}) -> ${whole} // error: unsupported non numeric type`,
    );
  });

  it('checks listed dimensions and tiles', () => {
    const [row, packed] = ['tensor<3xf32>', 'tensor<3x3x2xf32>'];
    const tiles = `inner_dims_pos = [1] inner_tiles = [2] into %p : ${a} -> ${packed}`;
    checkBody(
      `${values}, %r: ${row}, %p: ${packed}`,
      `
      linalg.reduce { arith.addf } ins(%a : ${a}) outs(%r : ${row}) dimensions = [1]
      linalg.reduce { arith.addf } ins(%a : ${a}) outs(%r : ${row}) dimensions = [0] // error: init dimensions [3]
      linalg.broadcast ins(%r : ${row}) outs(%a : ${a}) dimensions = [1]
      linalg.broadcast ins(%r : ${row}) outs(%a : ${a}) dimensions = [0] // error: input dim 0 should match init dim 1
      linalg.transpose ins(%a : ${a}) outs(%a : ${a}) permutation = [1, 1] // error: permutation is not valid
      linalg.pack %a padding_value(%x : f32) ${tiles}
      linalg.pack %a ${tiles} // error: Only full tiles`,
    );
  });

  it('rejects window steps that are no integers', () => {
    const t = 'memref<1x1x1xf32>';
    checkBody(
      `%m: ${t}`,
      `
      linalg.conv_1d_nwc_wcf {strides = [1]} ins(%m, %m : ${t}, ${t}) outs(%m : ${t}) // error: attribute 'strides' failed`,
    );
  });

  it("reads main's packing of buffers and its new elementwise kinds", () => {
    const [plain, packed] = ['memref<6xf32>', 'memref<3x2xf32>'];
    const pack = (tile) =>
      `linalg.pack %m inner_dims_pos = [0] inner_tiles = [${tile}] into %p : ${plain} -> ${packed}`;
    check(
      `func.func @f(%m: ${plain}, %p: ${packed}) {
        ${pack(2)}
        ${pack(3)} // error: mismatch in inner tile sizes
        linalg.elementwise kind=#linalg.elementwise_kind<cos> ins(%m : ${plain}) outs(%m : ${plain})
        return
      }`,
      LLVM_MAIN,
    );
  });

  it('follows the release in what a fill converts and what a map sees', () => {
    const text = (fill, map) => `func.func @f(${values}) {
      linalg.fill ins(%n : i32) outs(%a : ${a}) -> ${a} ${fill}
      linalg.map ins(%a : ${a}) outs(%a : ${a}) (%e: f32) { linalg.yield %e : f32 } ${map}
      return
    }`;
    check(text('', ''), 19);
    check(text('', ''), 21);
    check(text('// error: expected fill value type', '// error: arity of mapper'), 22);
  });
});
