/** The block-scaled `mma` ops: which kind, scale vector and scale format go with each shape. */
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { hasFlag } from '../common/operands';
import { geometry, keyword, optionalKeyword, shapeAttribute } from './queries';

export function registerMmaBlockScale(dialect: DialectBuilder): void {
  dialect.op('nvvm.mma.block_scale', { verify: (verifier) => verifyScaling(verifier, 'mma', 'm16n8k32', 'm16n8k64') });
  dialect.op('nvvm.mma.sp.block_scale', {
    verify(verifier) {
      if (!hasFlag(verifier.op, 'orderedMetadata')) verifier.fail("'orderedMetadata' attribute is mandatory");
      verifyScaling(verifier, 'sparse mma', 'm16n8k64', 'm16n8k128');
    },
  });
}

const SCALINGS: Readonly<Record<string, readonly string[]>> = {
  mxf8f6f4: ['x1 ue8m0'],
  mxf4: ['x2 ue8m0'],
  mxf4nvf4: ['x2 ue8m0', 'x4 ue4m3'],
};

/** Multiplicands of up to eight bits have `byteShape`; packed four-bit ones have `nibbleShape`. */
function verifyScaling(verifier: Verifier, family: string, byteShape: string, nibbleShape: string): void {
  const { op } = verifier;
  const shape = geometry(shapeAttribute(op));
  const kind = keyword(op, 'kind');
  const size = keyword(op, 'scaleVecSize');
  const isScaled = SCALINGS[kind].includes(`${size} ${keyword(op, 'blockScaleFormat')}`);
  const reject = (what: string, suffix = ''): never => verifier.fail(`unsupported ${what} for mma.${shape}${suffix}`);
  if (shape === byteShape) {
    if (kind !== 'mxf8f6f4' || !isScaled) reject('Kind, ScaleVecSize and BlockScaleFormat attributes');
    return;
  }
  if (shape !== nibbleShape) {
    verifier.fail(`unsupported Geom for ${family} with block scaling`, {
      hint: `The shapes are ${byteShape} and ${nibbleShape}.`,
    });
  }
  if (['A', 'B'].some((matrix) => optionalKeyword(op, `multiplicand${matrix}PtxType`) !== 'e2m1')) {
    reject('MMATypes attribute', '.(mxf4nvf4|mxf4)');
  }
  if (kind === 'mxf8f6f4') reject('Kind attribute');
  if (isScaled) return;
  if (kind === 'mxf4nvf4') reject('ScaleVecSize and BlockScaleFormat attributes', '.mxf4nvf4');
  reject(size === 'x2' ? 'BlockScaleFormat attribute' : 'ScaleVecSize attribute', '.mxf4');
}
