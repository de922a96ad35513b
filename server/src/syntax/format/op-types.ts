/** Plans how the types that an op's format does not spell follow from those that it does. */
import { typeOfAttribute } from '../../ir/attribute-queries';
import { quoteType } from '../../ir/print';
import { NONE } from '../../ir/types';
import type { TypeTransform, ValueReference } from '../../ods/schema';
import { transformType } from '../../ods/type-rules';
import type { Layout, OpStep } from './op-frame';
import type { FormatContext } from './steps';

export interface TypePlan {
  /** Each fills in the types of one group, or leaves them undefined where they cannot be known. */
  readonly steps: readonly OpStep[];
  /** The groups that get one type for all of their values, where the rest get a list. */
  readonly uniform: ReadonlySet<number>;
}

/** A trait's promise that the types of group `to` follow from another group, or from an attribute. */
interface Rule {
  readonly from: number | string;
  readonly to: number;
  /** Undefined for traits that only equate types. */
  readonly transform?: TypeTransform;
}

const LIST_TRANSFORMS: readonly (TypeTransform | undefined)[] = ['functionInputs', 'functionResults', 'elements'];

export function planTypes(layout: Layout, context: FormatContext): TypePlan {
  const planner = new Planner(layout, context);
  const rules = rulesOf(layout);
  const precise = rules.filter(({ transform }) => transform !== 'unknown');
  planner.splitWholeLists();
  planner.apply(precise);
  planner.addBuildableTypes();
  while (planner.apply(precise));
  planner.apply(rules);
  return planner;
}

class Planner implements TypePlan {
  readonly steps: OpStep[] = [];
  readonly uniform = new Set<number>();
  private readonly known: Set<number>;
  private readonly checked = new Set<number>();

  constructor(
    private readonly layout: Layout,
    private readonly context: FormatContext,
  ) {
    this.known = new Set(layout.writtenTypes);
  }

  /** Where only one of `type(operands)` and `type(results)` is written, its leading values may type the other side. */
  splitWholeLists(): void {
    const { allOperands, allResults, firstResult, writtenTypes } = this.layout;
    if (writtenTypes.has(allOperands) === writtenTypes.has(allResults)) return;
    const [first, whole] = writtenTypes.has(allOperands) ? [0, allOperands] : [firstResult, allResults];
    for (let index = first; index < whole; index++) {
      if (index > first && this.layout.group(index - 1).arity !== 'one') break;
      this.add(index, true, (_, frame) => {
        frame.types[index] = frame.types[whole]?.slice(index - first, index - first + 1);
      });
    }
  }

  addBuildableTypes(): void {
    const { layout } = this;
    for (const index of groupsOf(layout, true)) {
      const { buildableType, arity } = layout.group(index);
      if (!buildableType || !this.needs(index) || (index >= layout.firstResult && arity !== 'one')) continue;
      const types = [this.context.typeFromText(buildableType)];
      this.add(index, true, (_, frame) => {
        frame.types[index] = types;
      });
    }
  }

  /**
   * Applies each rule whose source type is known, from last to first as MLIR does. Says whether any gave a new type.
   */
  apply(rules: readonly Rule[]): boolean {
    const usable = rules.filter(({ from }) => typeof from === 'string' || this.known.has(from)).reverse();
    const before = this.known.size;
    for (const rule of usable) if (this.needs(rule.to)) this.addRule(rule);
    return this.known.size > before;
  }

  private needs(index: number): boolean {
    const { allOperands, allResults } = this.layout;
    return !this.known.has(index) && !this.known.has(index < allOperands ? allOperands : allResults);
  }

  private addRule({ from, to, transform }: Rule): void {
    const isUniform = !LIST_TRANSFORMS.includes(transform);
    if (typeof from === 'string') {
      this.add(to, isUniform, (parser, frame) => {
        const attribute = parser.addedAttribute(from);
        const type = typeOfAttribute(attribute) ?? (attribute?.kind === 'string' ? NONE : undefined);
        frame.types[to] = type && transformType(transform ?? 'same', type);
      });
      return;
    }
    if (transform) this.checkSource(from);
    if (transform && transform !== 'same') {
      this.add(to, isUniform, (_, frame) => {
        const type = frame.types[from]?.[0];
        frame.types[to] = type && transformType(transform, type);
      });
      return;
    }
    const isList = (index: number): boolean => this.layout.group(index).arity.startsWith('variadic');
    this.add(to, this.uniform.has(from) || !isList(from) || !isList(to), (_, frame) => {
      frame.types[to] = frame.types[from];
    });
  }

  /** MLIR checks a written type against its constraint before it derives another from it. */
  private checkSource(index: number): void {
    if (this.checked.has(index) || !this.layout.writtenTypes.has(index)) return;
    this.checked.add(index);
    const { name, constraint } = this.layout.group(index);
    const rejects = this.context.rejectsType(constraint.predicate);
    this.steps.push((parser, frame) => {
      const type = frame.types[index]?.find(rejects);
      if (!type) return;
      parser.failCustom(`'${name}' must be ${constraint.summary}, but got ${quoteType(type)}`, {
        at: parser.nameStart,
        end: parser.draft.op.focusEnd,
        code: 'type-constraint',
      });
    });
  }

  private add(index: number, isUniform: boolean, step: OpStep): void {
    this.known.add(index);
    if (isUniform) this.uniform.add(index);
    this.steps.push(step);
  }
}

function rulesOf(layout: Layout): Rule[] {
  const { traits, predicateTraits } = layout.spec;
  const rules: Rule[] = [];
  const equate = (members: readonly (number | string | undefined)[]): void => {
    for (const from of members.toReversed()) {
      for (const to of members)
        if (from !== undefined && typeof to === 'number' && from !== to) rules.push({ from, to });
    }
  };
  const resolve = (name: ValueReference): number | string | undefined => {
    if (typeof name !== 'string') return undefined;
    return layout.indexOf(name) ?? (layout.writtenAttributes.has(name) ? name : undefined);
  };
  if (traits.includes('SameOperandsAndResultType')) equate(groupsOf(layout, true));
  else if (traits.includes('SameTypeOperands')) equate(groupsOf(layout, false));
  for (const { predicate } of predicateTraits) {
    if (predicate.kind === 'allMatch' && predicate.aspect === 'type') equate(predicate.values.map(resolve));
    if (predicate.kind !== 'typesMatch') continue;
    const from = resolve(predicate.from);
    const to = layout.indexOf(predicate.to);
    if (from !== undefined && to !== undefined) rules.push({ from, to, transform: predicate.transform });
  }
  return rules;
}

function groupsOf({ spec, firstResult }: Layout, withResults: boolean): number[] {
  const results = withResults ? spec.results.map((_, index) => firstResult + index) : [];
  return [...spec.operands.keys(), ...results];
}
