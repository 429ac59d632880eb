// The views of the heat that a replay offers.

/** @import { PageData } from "./types.js" */

/**
 * Each as in the address, and its label.
 * @param {PageData} game
 */
export function heatChoices({ has_heat, info }) {
  if (!has_heat) return [];
  const withSecrets = [
    ["true", "True heat"],
    ["before", "Before shot"],
    ["compared", "Bot’s heat"],
  ];
  return [["off", "No heat"], ...(info.has_secrets ? withSecrets : [["true", "Heat"]])];
}
