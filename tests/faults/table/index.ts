import type { Fault } from "../variation.ts";
import { claimsFaults } from "./claims.ts";
import { deliveryFaults } from "./delivery.ts";
import { guardFaults, interferenceFaults } from "./interference.ts";
import { isolationFaults, lifecycleFaults } from "./lifecycle.ts";
import { loadFaults } from "./load.ts";
import { privacyFaults } from "./privacy.ts";

/** Each is one of the correct plugins with one thing wrong. */
export const FAULTS: Fault[] = [
  ...loadFaults,
  ...privacyFaults,
  ...deliveryFaults,
  ...interferenceFaults,
  ...guardFaults,
  ...lifecycleFaults,
  ...isolationFaults,
  ...claimsFaults,
];
