import { checkBody } from '../support/body';

const load = (index) => `affine.load %m[${index}] : memref<?xindex>`;
const inLoop = (body) => checkBody('%m: memref<?xindex>, %n: index, %x: f32', `\naffine.for %i = 0 to %n {${body}\n}`);

describe('affine verifiers', () => {
  it('tells dimensions from symbols', () => {
    inLoop(`
      %one = arith.constant 1 : index
      %twice = arith.addi %n, %n : index
      %half = arith.divui %n, %one : index
      %next = affine.apply affine_map<(d) -> (d + 1)>(%i)
      %sum = arith.addi %i, %one : index
      %loaded = ${load('%next + symbol(%one) + symbol(%twice) + symbol(%half)')}
      ${load('%sum')} // error: operand cannot be used as a dimension id
      ${load('%loaded')} // error: operand cannot be used as a dimension id
      ${load('symbol(%next)')} // error: operand cannot be used as a symbol
      affine.for %j = 0 to %i {} // error: operand cannot be used as a symbol
      affine.apply affine_map<()[s] -> (s)>()[%i] // error: dimensional operand cannot be used as a symbol
      affine.dma_wait %m[%sum], %n : memref<?xindex> // error: index must be a valid dimension or symbol
      scf.for %j = %one to %n step %one {
        affine.if affine_set<(d) : (d >= 0)>(%j) {} // error: operand cannot be used as a dimension id
      }`);
  });

  it('takes a size for a symbol where it is fixed', () => {
    inLoop(`
      %zero = arith.constant 0 : index
      %fixed = memref.alloc(%n) : memref<?xf32>
      %growing = memref.alloc(%i) : memref<?xf32>
      %a = memref.dim %m, %zero : memref<?xindex>
      %b = memref.dim %fixed, %zero : memref<?xf32>
      %c = memref.dim %growing, %zero : memref<?xf32>
      ${load('symbol(%a) + symbol(%b)')}
      ${load('symbol(%c)')} // error: operand cannot be used as a symbol`);
  });

  it('starts a new scope in a launch', () => {
    inLoop(`
      gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
        ${load('symbol(%i) + symbol(%tx)')}
        gpu.terminator
      }`);
  });

  it('is silent where an unknown op may define a symbol or a scope', () => {
    inLoop(`
      %made = "my.index"() : () -> index
      ${load('symbol(%made)')}
      "my.scope"() ({
        ${load('symbol(%i)')}
        affine.yield %x : f32
      }) : () -> ()`);
  });

  it('checks counts and types', () => {
    inLoop(`
      ${load('%i, %i')} // error: affine map num results must equal memref rank
      affine.vector_load %m[%i] : memref<?xindex>, vector<4xf32> // error: of the same elemental type
      affine.min affine_map<(d) -> (d, 4)>(%i, %n) // error: dimension and symbol count must match
      affine.delinearize_index %i into (4, 0) : index, index // error: statically non-positive
      affine.linearize_index [%i] by (4, 4) : index // error: a basis element for each index
      affine.parallel (%a, %b) = (0) to (4) {} // error: the number of region arguments (2)
      affine.parallel (%a) = (0) to (4) reduce ("addi") -> f32 { affine.yield %x : f32 } // error: "addi" cannot give 'f32'
      affine.for %j = 0 to 4 iter_args(%y = %x) -> f32 {} // error: same number of results as the yield operands
      affine.for %j = 0 to 4 iter_args(%y = %x) -> f32 {
        affine.yield %n : index // error: types mismatch between yield op and its parent
      }`);
  });
});
