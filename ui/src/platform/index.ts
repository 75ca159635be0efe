export * as api from "./generated";
export type * from "./generated";
export { follow } from "./subscriptions";
