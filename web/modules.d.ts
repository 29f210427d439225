/** The build bundles a stylesheet, with its imports, into a string. */
declare module "*.css" {
  const text: string;
  export default text;
}
