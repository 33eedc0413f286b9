/** The data in a saved page. */
export const savedIn = (page) =>
  JSON.parse(/<script type="application\/json" id="saved">(.*?)<\/script>/.exec(page)[1]);
