// @ts-check
// Days of the calendar, written as "2027-01-31", so that they compare as text.

/** The visitor's own date. */
export function today() {
  const now = new Date();
  return dayAt(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()));
}

/** @param {number} time */
const dayAt = (time) => new Date(time).toISOString().slice(0, 10);

/** It counts in UTC, where every day is as long as any other. @param {string} day @param {number} days */
export const addDays = (day, days) => dayAt(Date.parse(day) + days * 864e5);

/** From 0 for a Monday. @param {string} day */
export const weekday = (day) => (new Date(day).getUTCDay() + 6) % 7;

/** @param {unknown} value */
export const isDay = (value) => typeof value === "string" && /^\d{4}-\d\d-\d\d$/.test(value);

/** @param {string} day @param {Intl.DateTimeFormatOptions} parts */
export const dayName = (day, parts = { day: "numeric", month: "long", year: "numeric" }) =>
  new Date(day).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" }).replace(",", "");

/** As in "5 h 12 min". */
export function untilMidnight() {
  const minutes = Math.ceil((new Date().setHours(24, 0, 0, 0) - Date.now()) / 60_000);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
