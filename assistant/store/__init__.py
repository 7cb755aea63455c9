"""All the SQL. Functions here take a connection; `Store` hands them out."""
