import { checkHazards } from '../support/hazards';

const check = (body) =>
  checkHazards(`func.func @f(%m: memref<4x8xf32>, %n: index, %flag: i1, %v: f32, %a: !fir.ref<!fir.array<4x8xf32>>) {
  %back = arith.constant -1 : index
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c7 = arith.addi %c3, %c4 : index
  ${body}
  return
}`);

describe('index-out-of-bounds in host code', () => {
  it('holds constant indices against their dimensions', () => {
    check(`memref.store %v, %m[%c3, %c7] : memref<4x8xf32>
      memref.store %v, %m[%c4, %n] : memref<4x8xf32> // index-out-of-bounds: writes %m[4, ?], but dimension 0 ends at index 3
      %0 = memref.load %m[%n, %back] : memref<4x8xf32> // index-out-of-bounds: negative
      %1 = affine.load %m[0, 8] : memref<4x8xf32> // index-out-of-bounds: dimension 1
      %2 = vector.transfer_read %m[%c4, %c7], %v : memref<4x8xf32>, vector<2x2xf32>`);
  });

  it('follows views to the allocation', () => {
    const window = 'memref<4xf32, strided<[1], offset: ?>>';
    check(`%b = memref.alloc(%c7) : memref<?xf32>
      %0 = memref.load %b[%c7] : memref<?xf32> // index-out-of-bounds: ends at index 6
      %w = memref.subview %b[%c4] [4] [1] : memref<?xf32> to ${window}
      %1 = memref.load %w[%c0] : ${window}
      %2 = memref.load %w[%c3] : ${window} // index-out-of-bounds: byte 28 of %b
      %3 = vector.load %b[%c3] : memref<?xf32>, vector<4xf32>
      %4 = vector.load %b[%c4] : memref<?xf32>, vector<4xf32> // index-out-of-bounds: a vector at %b[4]`);
  });

  it('is silent where a guard may keep the access from running', () => {
    const store = 'memref.store %v, %m[%c4, %c0] : memref<4x8xf32>';
    check(`%fits = arith.cmpi ult, %c4, %c4 : index
      %told = "toy.fits"(%m) : (memref<4x8xf32>) -> i1
      scf.if %fits { ${store} }
      scf.if %told { ${store} }
      scf.for %i = %c4 to %c4 step %c3 { ${store} }
      "toy.maybe"() ({ ${store} }) : () -> ()
      scf.if %flag {
        ${store} // index-out-of-bounds: %m[4, 0]
      }
      scf.for %i = %c0 to %n step %c3 {
        ${store} // index-out-of-bounds: %m[4, 0]
      }
      cf.cond_br %fits, ^inside, ^done
    ^inside:
      ${store}
      cf.br ^done
    ^done:`);
  });

  it('holds acc.bounds against the variable, innermost dimension first', () => {
    const copy = (variable, bounds) => {
      const type = variable === '%m' ? 'memref<4x8xf32>' : '!fir.ref<!fir.array<4x8xf32>>';
      return `acc.copyin varPtr(${variable} : ${type}) bounds(${bounds}) -> ${type} {structured = false}`;
    };
    check(`%four = acc.bounds lowerbound(%c0 : index) upperbound(%c3 : index) extent(%c7 : index)
      %eight = acc.bounds upperbound(%c7 : index)
      %late = acc.bounds lowerbound(%c3 : index) extent(%c3 : index)
      %early = acc.bounds lowerbound(%back : index) upperbound(%c0 : index)
      %empty = acc.bounds lowerbound(%c7 : index) upperbound(%c4 : index)
      %0 = ${copy('%m', '%eight, %four')}
      %1 = ${copy('%a', '%four, %eight')}
      %2 = ${copy('%m', '%four, %eight')} // index-out-of-bounds: indices 0 to 7 of %m, which has 0 to 3
      %3 = ${copy('%a', '%late, %eight')} // index-out-of-bounds: indices 3 to 5
      %4 = ${copy('%a', '%four, %early')} // index-out-of-bounds: indices -1 to 0
      %5 = ${copy('%a', '%empty, %eight')}`);
  });

  it('reads the section of a Fortran descriptor', () => {
    const box = '!fir.box<!fir.array<4xf32>>';
    check(`%b = "toy.box"() : () -> ${box}
      %all = acc.bounds upperbound(%c3 : index) stride(%n : index) {strideInBytes = true}
      %more = acc.bounds upperbound(%c4 : index) stride(%n : index) {strideInBytes = true}
      %0 = acc.present var(%b : ${box}) bounds(%all) -> ${box}
      %1 = acc.present var(%b : ${box}) bounds(%more) -> ${box} // index-out-of-bounds: indices 0 to 4`);
  });

  it('reports a constant index once in a kernel that has no launch', () => {
    checkHazards(`gpu.module @m { gpu.func @k(%m: memref<8xf32>) kernel {
      %back = arith.constant -2 : index
      %c8 = arith.constant 8 : index
      %0 = memref.load %m[%back] : memref<8xf32> // index-out-of-bounds: -2
      %1 = memref.load %m[%c8] : memref<8xf32> // index-out-of-bounds: 8
      gpu.return
    } }`);
  });
});
