"""The table in a browser. The server decides and the page only shows, so no rule is written twice."""
