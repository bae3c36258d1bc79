find_file(PLOTLY_JS plotly.min.js PATHS ${Python_SITELIB}/plotly/package_data REQUIRED)

eyas_library(report PUBLIC eyas::io)
eyas_embed(eyas_report report_assets ${PLOTLY_JS} page.css page.js)
