/** Moves what a format has read into the op, in the order of its definition. */
import type { NamedAttribute } from '../../ir/attributes';
import { EMPTY } from '../../ir/item';
import { notUnderstood } from '../../ir/problem';
import { type Type, UNKNOWN } from '../../ir/types';
import type { Use } from '../../ir/value';
import { type OpParser, segmentSizesAttribute } from '../op-parser';
import { addDictionary } from './op-attribute-readers';
import type { Frame, Layout, OpStep } from './op-frame';
import type { TypePlan } from './op-types';

export interface BuildOptions {
  /** The op's own attributes are stored as properties. */
  readonly usesProperties: boolean;
  readonly inferResults: ((parser: OpParser) => readonly Type[]) | undefined;
}

/** Only the steps that this op needs, since they run for every op of a file. */
export function buildSteps(layout: Layout, plan: TypePlan, { usesProperties, inferResults }: BuildOptions): OpStep[] {
  const { spec } = layout;
  const spellsResults = [...layout.writtenTypes].some((index) => index >= layout.firstResult);
  const steps: (OpStep | false)[] = [
    ...plan.steps,
    spec.operands.length > 0 && operandsStep(layout, plan),
    spec.regions.length > 0 && regionsStep(layout),
    spec.successors.length > 0 && addSuccessors,
    spec.operands.some(({ segmentAttribute }) => segmentAttribute) && groupSizesStep(layout),
    (parser, { dictionary }) => {
      if (dictionary.length > 0) addDictionary(parser, dictionary, usesProperties);
    },
    !layout.readsAllOperands && spec.traits.includes('AttrSizedOperandSegments') && operandSegmentsStep(layout),
    inferResults && !spellsResults ? (parser) => parser.addResults(inferResults(parser)) : resultsStep(layout, plan),
  ];
  return steps.filter((step) => step !== false);
}

function operandsStep(layout: Layout, plan: TypePlan): OpStep {
  const { allOperands, writtenTypes, readsAllOperands } = layout;
  const groups = [...layout.spec.operands.keys()];
  const usesOf = (frame: Frame): readonly Use[] =>
    readsAllOperands ? (frame.operands[allOperands] ?? EMPTY) : groups.flatMap((index) => frame.operands[index] ?? []);

  if (writtenTypes.has(allOperands)) {
    return (parser, frame) => {
      const uses = usesOf(frame);
      const at = readsAllOperands ? startOf(parser, uses) : parser.nameStart;
      parser.addOperands(uses, frame.types[allOperands] ?? EMPTY, at);
    };
  }
  if (readsAllOperands) {
    return (parser, frame) => {
      const uses = usesOf(frame);
      const types = groups.flatMap((index) => frame.types[index] ?? (writtenTypes.has(index) ? [] : notUnderstood()));
      if (groups.length === 1 && plan.uniform.has(0)) parser.addOperandsOfType(uses, types[0] ?? UNKNOWN);
      else parser.addOperands(uses, types, startOf(parser, uses));
    };
  }
  const isWritten = groups.map((index) => writtenTypes.has(index));
  const isUniform = groups.map((index) => plan.uniform.has(index));
  return (parser, frame) => {
    for (let index = 0; index < allOperands; index++) {
      const uses = frame.operands[index] ?? EMPTY;
      const types = frame.types[index] ?? (isWritten[index] ? EMPTY : undefined);
      if (!types || isUniform[index]) parser.addOperandsOfType(uses, types?.[0] ?? UNKNOWN);
      else parser.addOperands(uses, types, uses.length === types.length ? 0 : startOf(parser, uses));
    }
  };
}

const startOf = (parser: OpParser, uses: readonly Use[]): number => uses[0]?.focusStart ?? parser.nameStart;

function resultsStep(layout: Layout, plan: TypePlan): OpStep {
  const { spec, firstResult, allResults, writtenTypes } = layout;
  if (writtenTypes.has(allResults)) return (parser, frame) => parser.addResults(frame.types[allResults] ?? EMPTY);
  const isWritten = spec.results.map((_, index) => writtenTypes.has(firstResult + index));
  const isUniform = spec.results.map((_, index) => plan.uniform.has(firstResult + index));
  const hasSegments = spec.traits.includes('AttrSizedResultSegments');
  return (parser, frame) => {
    const { resultTypes, op } = parser.draft;
    for (let index = 0; index < spec.results.length; index++) {
      const types = frame.types[firstResult + index];
      if (isWritten[index] || (types && !isUniform[index])) parser.addResults(types ?? EMPTY);
      else if (types?.[0] || spec.results[index].arity === 'one') resultTypes.push(types?.[0] ?? UNKNOWN);
      else addUncountedResults(parser, layout);
    }
    const name = hasSegments && op.definition?.resultSegmentsAttribute;
    if (!name) return;
    const sizes = spec.results.map(({ arity }, index) =>
      arity === 'one' ? 1 : (frame.types[firstResult + index]?.length ?? 0),
    );
    addDictionary(parser, [{ name, value: segmentSizesAttribute(parser.language, sizes) }], true);
  };
}

/** Where the table cannot say how many results a group has, count the names before the `=`, if there are any. */
function addUncountedResults({ draft }: OpParser, { spec }: Layout): void {
  const fixed = spec.results.filter(({ arity }) => arity === 'one').length;
  if (draft.boundResults <= fixed || fixed !== spec.results.length - 1) notUnderstood();
  for (let count = fixed; count < draft.boundResults; count++) draft.resultTypes.push(UNKNOWN);
}

function regionsStep({ spec: { regions } }: Layout): OpStep {
  return (parser, frame) => {
    const whole = frame.regions?.[regions.length];
    const groups = whole
      ? [whole]
      : regions.map(({ variadic }, index) => {
          const read = frame.regions?.[index] ?? EMPTY;
          return read.length > 0 || variadic ? read : [parser.absentRegion()];
        });
    for (const group of groups) for (const region of group) parser.draft.regions.push(region);
  };
}

function addSuccessors(parser: OpParser, frame: Frame): void {
  for (const group of frame.successors ?? EMPTY) for (const each of group ?? EMPTY) parser.draft.successors.push(each);
}

function groupSizesStep({ spec }: Layout): OpStep {
  return (parser, frame) => {
    spec.operands.forEach(({ segmentAttribute }, index) => {
      if (!segmentAttribute || parser.addedAttribute(segmentAttribute)) return;
      parser.addAttribute(segmentAttribute, segmentSizesAttribute(parser.language, frame.groupSizes?.[index] ?? EMPTY));
    });
  };
}

function operandSegmentsStep({ spec }: Layout): OpStep {
  // Reuse the last op's attribute: ops of one kind mostly have the same sizes, and interning costs more than parsing.
  let last: NamedAttribute | undefined;
  let sizes: readonly number[] = EMPTY;
  return (parser, frame) => {
    const sizeOf = (index: number): number => frame.operands[index]?.length ?? 0;
    if (!last || sizes.some((size, index) => size !== sizeOf(index))) {
      sizes = spec.operands.map((_, index) => sizeOf(index));
      last = {
        name: parser.draft.op.definition?.operandSegmentsAttribute ?? '',
        value: segmentSizesAttribute(parser.language, sizes),
      };
    }
    addDictionary(parser, [last], true);
  };
}
