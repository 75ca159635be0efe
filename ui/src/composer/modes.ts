import { NO_SETTINGS, type Target } from "../conversation/target";

export function isFast({ settings: { tier }, fastTier }: Target): boolean {
  return typeof tier === "object" && tier !== null && tier.named === fastTier?.id;
}

export function toggleFast(target: Target): void {
  const tier = target.fastTier && !isFast(target) ? { named: target.fastTier.id } : "standard";
  target.changeSettings({ ...NO_SETTINGS, tier });
}

export function togglePlan({ settings, changeSettings }: Target): void {
  changeSettings({ ...NO_SETTINGS, mode: settings.mode === "plan" ? "act" : "plan" });
}
