apiVersion: 1
providers:
  - name: Zhanggui
    folder: Zhanggui
    type: file
    options: {path: /etc/grafana/dashboards}
