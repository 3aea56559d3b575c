# In the repository's settings, set Pages to deploy from GitHub Actions. Then run this from the Actions tab.
name: Publish the site
on:
  workflow_dispatch:
    inputs:
      worked-homework:
        description: Publish lesson 11, which answers the homework
        type: boolean
        default: false
permissions:
  contents: read
  id-token: write
  pages: write
concurrency: pages
jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - id: pages
        uses: actions/configure-pages@v5
      - run: python start.py publish site --address "$ADDRESS" ${{ inputs.worked-homework && '--with-worked-homework' || '' }}
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v4
