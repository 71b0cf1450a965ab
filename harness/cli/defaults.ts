export const DEFAULT_OUT = "hermes-certify-out";
