/** Calls the hand-written half of a `custom<Name>(...)` in an op's format. */
import { type Directive, Slot } from '../directive';
import type { OpParser } from '../op-parser';
import { argumentOf, type DirectiveElement, type FormatElement } from './grammar';
import type { Frame, Layout, OpGuard, Part } from './op-frame';

interface SlotPlan {
  /** Undefined for a quoted literal, `attr-dict` and `prop-dict`. */
  readonly part?: Part;
  readonly isReference?: boolean;
  readonly text?: string;
}

/** Says whether the directive found anything to read. */
export function customStep(element: DirectiveElement, directive: Directive, layout: Layout): OpGuard {
  const plans = element.arguments.map((argument) => planSlot(argument, layout));
  return (parser, frame) => {
    const slots = plans.map(({ part, isReference, text }) => {
      const slot = new Slot();
      slot.parameter = text;
      if (part && isReference) load(slot, part, parser, frame);
      return slot;
    });
    if (directive(parser, ...slots) === false) return false;
    for (let index = 0; index < plans.length; index++) {
      const { part, isReference } = plans[index];
      if (part && !isReference) store(slots[index], part, parser, frame);
    }
    return true;
  };
}

function planSlot(argument: FormatElement, layout: Layout): SlotPlan {
  if (argument.kind === 'string') return { text: argument.text };
  const referenced = argumentOf(argument, 'ref');
  const element = referenced ?? argument;
  if (element.kind === 'directive' && element.name.endsWith('-dict')) return {};
  return { part: layout.bind(element), isReference: referenced !== undefined };
}

function load(slot: Slot, part: Part, parser: OpParser, frame: Frame): void {
  switch (part.kind) {
    case 'attribute':
      slot.attribute = parser.addedAttribute(part.spec.name);
      break;
    case 'operand':
      slot.operands = frame.operands[part.index]?.slice() ?? [];
      break;
    case 'type':
      slot.types = frame.types[part.index]?.slice() ?? [];
      break;
    case 'region':
      slot.regions = frame.regions?.[part.index]?.slice() ?? [];
      break;
    case 'successor':
      slot.successors = frame.successors?.[part.index]?.slice() ?? [];
  }
}

function store(slot: Slot, part: Part, parser: OpParser, frame: Frame): void {
  switch (part.kind) {
    case 'attribute':
      if (slot.attribute) parser.addAttribute(part.spec.name, slot.attribute);
      break;
    case 'operand':
      frame.operands[part.index] = slot.operands;
      if (slot.groupSizes) frame.setGroupSizes(part.index, slot.groupSizes);
      break;
    case 'type':
      frame.types[part.index] = slot.types;
      break;
    case 'region':
      frame.setRegions(part.index, slot.regions);
      break;
    case 'successor':
      frame.setSuccessors(part.index, slot.successors);
  }
}
