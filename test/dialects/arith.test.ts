import { checkBody } from '../support/body';

describe('arith', () => {
  it('checks constants', () => {
    checkBody(
      '',
      `
      arith.constant true
      arith.constant dense<3> : tensor<2xui8>
      arith.constant #acme.table<1> : tensor<2xi32>
      arith.constant 7 : ui8 // error: integer return type must be signless
      arith.constant "seven" : i32 // error: value must be an integer, float, or elements attribute
      "arith.constant"() {value = 7 : i8} : () -> i32 // error: all of {value, result} have same type`,
    );
  });

  it('fills a scalable vector with one value only', () => {
    checkBody(
      '',
      `
      arith.constant dense<0.5> : vector<[4]xf32>
      arith.constant dense<[255, -1]> : vector<[2]xi8>
      arith.constant dense<[1.0, 1.00001]> : vector<[2]xf16>
      arith.constant dense<[1.0, 2.0]> : vector<[2]xf32> // error: unless it's a vector splat
      arith.constant sparse<[[0]], [1]> : vector<[2]xi32> // error: unless it's a vector splat`,
    );
  });

  it('extends to wider types and truncates to narrower ones', () => {
    checkBody(
      '%i: i16, %h: f16, %v: vector<4xf32>, %s: vector<4xf8E8M0FNU>',
      `
      arith.extsi %i : i16 to i32
      arith.trunci %i : i16 to i1
      arith.extf %h : f16 to f32
      arith.scaling_truncf %v, %s : vector<4xf32>, vector<4xf8E8M0FNU> to vector<4xf4E2M1FN>
      arith.extui %i : i16 to i16 // error: operand type 'i16' and result type 'i16' are cast incompatible
      arith.extsi %i : i16 to i8 // error: Use arith.trunci to narrow.
      arith.trunci %i : i16 to i64 // error: Use arith.extsi or arith.extui to widen.
      arith.extf %h : f16 to bf16 // error: 'f16' has 16 bits and 'bf16' has 16
      arith.truncf %v : vector<4xf32> to vector<4xf64> // error: The result must be narrower
      arith.scaling_extf %v, %s : vector<4xf32>, vector<4xf8E8M0FNU> to vector<4xf16> // error: operand types 'vector<4xf32>', 'vector<4xf8E8M0FNU>' and`,
    );
  });

  it('checks index casts and bitcasts', () => {
    checkBody(
      '%n: index, %i: i32, %m: memref<?xi32>',
      `
      arith.index_cast %n : index to i32
      arith.index_castui %m : memref<?xi32> to memref<?xindex>
      arith.bitcast %m : memref<?xi32> to memref<?xf32>
      arith.index_cast %i : i32 to i64 // error: One of the two types must be 'index'
      arith.index_castui %n : index to index // error: needs no cast to itself
      arith.bitcast %i : i32 to f16 // error: A bitcast keeps the width`,
    );
  });

  it('keeps the shape and encoding across a cast', () => {
    checkBody(
      '%t: tensor<4xi32, "packed">, %v: vector<4xi32>',
      `
      arith.sitofp %t : tensor<4xi32, "packed"> to tensor<4xf32, "packed">
      arith.sitofp %t : tensor<4xi32, "packed"> to tensor<4xf32> // error: A cast keeps the encoding
      arith.uitofp %v : vector<4xi32> to vector<2xf32> // error: requires the same shape`,
    );
  });

  it('selects with one bit or a mask of the same type', () => {
    checkBody(
      '%c: i1, %mask: vector<4xi1>, %v: vector<4xf32>, %plain: tensor<4xi1>, %t: tensor<4xf32, "packed">',
      `
      arith.select %c, %v, %v : vector<4xf32>
      arith.select %mask, %v, %v : vector<4xi1>, vector<4xf32>
      arith.select %plain, %t, %t : tensor<4xi1>, tensor<4xf32, "packed"> // error: expected 'tensor<4xi1, "packed">', but got 'tensor<4xi1>'`,
    );
  });
});

describe('index, math and ub', () => {
  it('casts between index and an integer', () => {
    checkBody(
      '%n: index, %i: i32',
      `
      index.casts %n : index to i32
      index.castu %i : i32 to index
      index.casts %n : index to index // error: operand type 'index' and result type 'index' are cast incompatible
      index.castu %i : i32 to i64 // error: Exactly one of the two types must be 'index'`,
    );
  });

  it('enforces the tables of math and ub', () => {
    checkBody(
      '%x: f32, %i: i32',
      `
      math.fpowi %x, %i : f32, i32
      ub.poison : vector<4xf32>
      math.sqrt %i : i32 // error: must be floating-point-like
      "ub.poison"() {value = 1} : () -> i32 // error: PoisonAttrInterface instance`,
    );
  });
});
