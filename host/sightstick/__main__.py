from sightstick.cli import main

raise SystemExit(main())
