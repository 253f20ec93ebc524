// The game makes this module from common/i18n.
declare const catalogues: Record<
  string,
  { name: string; plural: (count: number) => number; texts: Record<string, string[]> }
>;
export default catalogues;
