import type { PayloadShape, Usage } from "../vocabulary.ts";

/** One raw dispatch. The ids are those in its payload; the shape `missing` has none. */
export interface ScriptEmit {
  id: string;
  hook: string;
  profile: string;
  shape: PayloadShape;
  /** One of many sent without a pause. */
  burst: boolean;
  /** What is unusual about it, if not its shape or its burst. */
  cause?: string;
  sessionId?: string;
  turnId?: string;
  firstTurn?: boolean;
  callId?: string;
  requestId?: string;
  usage?: Usage;
}

/** A burst or a long life may end after this long. In full, a callback of 30 ms would outlast its process. */
export const VOLUME_SECONDS = 30;
