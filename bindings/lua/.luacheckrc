std = "lua54"
files["**/tests"] = {read_globals = {"run_threads", "limit_allocations"}}
