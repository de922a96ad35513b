import { signatureAt } from '../../features/hints/signature-help';
import type { SignatureHelp } from '../wire/protocol';
import type { ServeFeature } from './feature';

export const serveSignatureHelp: ServeFeature = (connection, requests, { textDocument: client }) => {
  const takesOffsets = client?.signatureHelp?.signatureInformation?.parameterInformation?.labelOffsetSupport;
  connection.onSignatureHelp(
    requests.atPosition((document, offset): SignatureHelp | undefined => {
      const signature = signatureAt(document.analysis, offset);
      if (!signature) return undefined;
      const { label, active } = signature;
      const parameters = signature.parameters.map(([start, end]) => ({
        label: takesOffsets ? ([start, end] as [number, number]) : label.slice(start, end),
      }));
      return { signatures: [{ label, parameters }], activeSignature: 0, activeParameter: active };
    }),
  );
  return { signatureHelpProvider: { triggerCharacters: ['(', ','], retriggerCharacters: [')'] } };
};
