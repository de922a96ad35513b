/** Messages that older releases word differently. Code gives the newest wording, and `Conventions.reword` the release's. */

type Wording = readonly [lastRelease: number, newest: string | RegExp, older: string];

/** Applied in order, so a row may reword what the one above it gave. */
const WORDINGS: readonly Wording[] = [
  [20, /(invalid kind of type specified): expected .*/s, '$1'],
  [
    21,
    /along (control flow edge .*): region branch point has (\d+) operands, but region successor needs (\d+) inputs/,
    'region $1: source has $2 operands, but target successor needs $3',
  ],
  [21, /successor operand (type #.* should match) successor (input type)/, 'source $1 $2'],
  [21, /(control flow edge from) parent/, '$1 parent operands'],
  [21, /(control flow edge from .* to) parent:/, '$1 parent results:'],
  [20, /op ((?:along|region) control flow edge)/, 'op  $1'],
  [20, /(expected operand) (#\d+) (rank .* of indexing_map)/, '$1 $3 $2'],
  [20, /invalid indexing maps are non-invertible: .*/, 'expected the shape-to-loops map to be non-null'],
  [20, 'VectorElementTypeInterface instance', 'integer or index or floating-point'],
  [
    19,
    /number of operands and types do not match: got (\d+) operands and (\d+) types/,
    '$1 operands present, but expected $2',
  ],
  [
    19,
    "failed to verify 'elementType': integer or index or floating-point",
    'vector elements must be int/index/float type',
  ],
  [19, 'in FileLineColRange', 'in FileLineColLoc'],
  [15, 'elements literal must be a shaped type', 'elements literal must be a ranked tensor or vector type'],
  [15, 'requires dense i32 array attribute', 'requires 1D i32 elements attribute'],
  [15, 'argument attribute array to', 'argument attribute array `arg_attrs` to'],
  [15, 'result attribute array to', 'result attribute array `res_attrs` to'],
  [14, /^expected attribute value$/, 'expected non-function type'],
  [14, /^expected operand$/, 'invalid operand'],
  [14, 'to have at least 1 result', 'to have atleast 1 result'],
  [13, /'builtin\.(module|func|unrealized_conversion_cast)'(?! is unknown)/g, "'$1'"],
  [13, /(or more operands), but found \d+/, '$1'],
  [13, 'requires 1D i32 elements attribute', 'requires 1D vector attribute'],
  [13, "'(' in dimensional identifier list", "'(' at start of dimensional identifiers list"],
  [13, "'(' in affine map range", "'(' at start of affine map range"],
  [13, "'(' in integer set constraint list", "'(' at start of integer set constraint list"],
  [
    13,
    /'([)\]}])' in (affine map range|integer set constraint list|\w+ identifier list|symbol list|attribute dictionary)/,
    "',' or '$1'",
  ],
  [13, "expected '[' in stride list", 'invalid braces-enclosed stride list'],
  [13, 'for sparse element values', 'for values'],
];

export function rewordFor(release: number): (message: string) => string {
  const wordings = WORDINGS.filter(([lastRelease]) => release <= lastRelease);
  return (message) => wordings.reduce((text, [, newest, older]) => text.replace(newest, older), message);
}
