/** The ops that sample, read, write and measure images. */
import type { Operation } from '../../ir/operation';
import { differ } from '../../ir/type-queries';
import type { Verifier } from '../../semantics/verifier';
import { enumAttribute, type Family, flagsOf, parseEnumString } from './rules';
import { componentCount, componentType, known, match, partsOf } from './type-queries';

const SAMPLING = 'ImageSampleExplicitLod ImageSampleImplicitLod ImageSampleProjDrefImplicitLod';

/** The image in the first operand, sampled or not. */
function imageOf({ operands: [{ type }] }: Operation) {
  return partsOf('image', { type: match('sampled_image', type)?.elementType ?? type });
}

export function registerImages({ dialect, rule }: Family): void {
  dialect.directive('ImageOperands', (parser, flags) => {
    if (!parser.accept('[')) return false;
    flags.attribute = enumAttribute(parser, 'ImageOperands', parseEnumString(parser, 'ImageOperands'));
    parser.expect(']');
    return true;
  });
  const demand = (
    names: string,
    summary: string,
    holds: (image: ReturnType<typeof imageOf>, op: Operation) => boolean,
  ) =>
    rule(names, (verifier) => {
      if (!holds(imageOf(verifier.op), verifier.op)) verifier.fail(`failed to verify that ${summary}`);
    });
  const dimMust = 'the Dim operand of the underlying image must';
  const sampledMust = 'the sampled operand of the underlying image must be';
  demand('ImageDrefGather', `${dimMust} be Dim2D or Cube or Rect`, ({ dim }) =>
    ['Dim2D', 'Cube', 'Rect'].includes(dim),
  );
  demand('ImageFetch', `${dimMust} not be Cube`, ({ dim }) => dim !== 'Cube');
  demand('ImageFetch', `${sampledMust} NeedSampler`, ({ samplerUse }) => samplerUse === 'NeedSampler');
  demand(
    'ImageRead ImageWrite',
    `${sampledMust} SamplerUnknown or NoSampler`,
    ({ samplerUse }) => samplerUse !== 'NeedSampler',
  );
  demand('ImageWrite', `${dimMust} not be SubpassData`, ({ dim }) => dim !== 'SubpassData');
  demand(
    `ImageDrefGather ${SAMPLING}`,
    'the MS operand of the underlying image type must be SingleSampled',
    ({ sampling }) => sampling === 'SingleSampled',
  );
  demand(
    'ImageDrefGather ImageRead ImageFetch ImageSampleExplicitLod ImageSampleImplicitLod',
    'the result component type must match the image sampled type',
    ({ elementType }, { results }) =>
      elementType.kind === 'none' || !differ(elementType, componentType(results[0].type)),
  );
  demand('ImageSampleExplicitLod', 'either Lod or Grad image operands must be present', (_, op) =>
    flagsOf(op, 'image_operands').some((flag) => flag === 'Lod' || flag === 'Grad'),
  );
  rule(`ImageDrefGather ImageRead ImageWrite ImageFetch ${SAMPLING}`, verifyImageOperands);
  rule('ImageQuerySize', verifyQuerySize);
}

function verifyImageOperands(verifier: Verifier): void {
  const { op } = verifier;
  const flags = flagsOf(op, 'image_operands');
  const types = op.operandGroup('operand_arguments').map(({ type }) => known(type));
  const refuse = (isBroken: boolean, message: string): void => (isBroken ? verifier.failPlain(message) : undefined);
  refuse(
    flags.length === 0 && types.length > 0,
    'the Image Operands should encode what operands follow, as per Image Operands',
  );
  refuse(flags.includes('Lod') && flags.includes('Grad'), 'it is invalid to set both the Lod and Grad bits');
  const { dim, sampling, arrayed } = imageOf(op);
  const [isExplicit, isFetch] = [op.name.endsWith('ExplicitLod'), op.name.endsWith('Fetch')];
  for (const flag of flags) {
    if (flag === 'Bias' || flag === 'Lod') {
      if (flag === 'Bias')
        refuse(!op.name.endsWith('ImplicitLod'), 'Bias is only valid with implicit-lod instructions');
      else refuse(!isExplicit && !isFetch, 'Lod is only valid with explicit-lod and fetch instructions');
      const { kind } = types.shift() ?? verifier.failPlain(`${flag} operand requires 1 argument`);
      const subject = flag === 'Lod' ? 'for sampling operations, Lod' : flag;
      if (isFetch) refuse(kind !== 'integer', 'for fetch operations, Lod must be an integer type scalar');
      else refuse(kind !== 'float', `${subject} must be a floating-point type scalar`);
      const usage = `${flag} must only be used with an image type that has`;
      refuse(!/^(?:Dim\dD|Cube)$/.test(dim), `${usage} a dim operand of 1D, 2D, 3D, or Cube`);
      refuse(sampling !== 'SingleSampled', `${usage} a MS operand of 0`);
    } else if (flag === 'Grad') {
      refuse(!isExplicit, 'Grad is only valid with explicit-lod instructions');
      refuse(types.length < 2, 'Grad operand requires 2 arguments (scalars or vectors)');
      const gradients = types.splice(0, 2);
      const count = Math.max(1, componentCount(op.operand('coordinate').type) - Number(arrayed === 'Arrayed'));
      const isFloat = gradients.every((type) => componentType(type).kind === 'float');
      const areVectors = gradients.every(({ kind }) => kind === 'vector');
      refuse(
        !areVectors && gradients.some(({ kind }) => kind !== 'float'),
        'Grad arguments must be a scalar or vector of floating-point type',
      );
      refuse(
        gradients.some((type) => componentCount(type) !== count),
        'number of components of each Grad argument must equal the number of components in coordinate, ' +
          'minus the array layer component, if present',
      );
      refuse(!isFloat, 'Grad arguments must be a vector of floating-point type');
    } else if (flag !== 'None') return;
  }
  refuse(types.length > 0, 'too many image operand arguments have been provided');
}

const AXES: Readonly<Record<string, number>> = { Dim1D: 1, Buffer: 1, Dim2D: 2, Cube: 2, Rect: 2, Dim3D: 3 };

function verifyQuerySize(verifier: Verifier): void {
  const { dim, sampling, samplerUse, arrayed } = imageOf(verifier.op);
  if (!AXES[dim]) verifier.failPlain('the Dim operand of the image type must be 1D, 2D, 3D, Buffer, Cube, or Rect');
  if (dim !== 'Buffer' && dim !== 'Rect' && sampling !== 'MultiSampled' && samplerUse === 'NeedSampler') {
    verifier.failPlain('if Dim is 1D, 2D, 3D, or Cube, it must also have either an MS of 1 or a Sampled of 0 or 2');
  }
  const expected = AXES[dim] + Number(arrayed === 'Arrayed');
  const given = componentCount(verifier.op.results[0].type);
  if (expected === given) return;
  verifier.failPlain(`expected the result to have ${expected} component(s), but found ${given} component(s)`);
}
