/** The interface of ops whose result types follow from their operands and attributes. */

export type TypeInterfaces = Record<never, never>;
