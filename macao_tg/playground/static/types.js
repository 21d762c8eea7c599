// What the page's server sends. Only comments refer to this file.

/**
 * @typedef {{offset: number, unix: number, format: string}} Time
 * @typedef {{offset: number, isExpandable: boolean}} Quote
 * @typedef {{text: string, tags: string[], href: ?string, time: ?Time, quote: ?Quote}} Span
 * @typedef {{text: string, callback_data?: string, url?: string, style?: string}} Key
 *
 * @typedef {object} Message
 * @property {string} key
 * @property {number} senderId
 * @property {string} sender
 * @property {number} date
 * @property {boolean} ephemeral
 * @property {Span[]} spans
 * @property {Key[][]} keyboard
 * @property {?string} file
 */

export {};
