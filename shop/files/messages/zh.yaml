"this is required": 这一项必须填写
