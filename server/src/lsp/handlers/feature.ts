import type { ClientCapabilities, Connection, ServerCapabilities } from '../wire/protocol';
import type { Requests } from './requests';

/** Connects a feature to its requests, in the form that the client can show, and gives what to announce. */
export type ServeFeature = (
  connection: Connection,
  requests: Requests,
  client: ClientCapabilities,
) => ServerCapabilities;
