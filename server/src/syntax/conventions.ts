/** How the language itself, apart from its dialects, differs between releases. Other code asks here, never for a number. */
export interface Conventions {
  /** The dialects in which an op name without one is sought after the region's default. */
  readonly fallbackDialects: readonly string[];
  readonly operandSegments: string;
  readonly resultSegments: string;
}

export function conventionsOf(release: number): Conventions {
  return {
    fallbackDialects: release === 13 ? ['builtin', 'std'] : release === 14 ? ['std'] : [],
    operandSegments: release < 17 ? 'operand_segment_sizes' : 'operandSegmentSizes',
    resultSegments: release < 17 ? 'result_segment_sizes' : 'resultSegmentSizes',
  };
}
